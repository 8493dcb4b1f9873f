//===- Translator.cpp - Running llvm-spirv --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// SPIRV-LLVM-Translator ends the process when it meets an error, and is tied
/// to one version of LLVM. So it runs as a program, as it does for Clang.
///
//===----------------------------------------------------------------------===//

#include "Kernel.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Targets/OpenCL.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace shaderopt;

/// Version 19 is the one that the tests run, and the oldest that is known to
/// read this LLVM's bitcode.
static constexpr StringLiteral ProgramNames[] = {
    "llvm-spirv-19", "llvm-spirv-20", "llvm-spirv-21", "llvm-spirv-22",
    "llvm-spirv"};

/// How much of the program's complaint an error repeats.
static constexpr size_t MaxLogSize = 500;

static Expected<std::string> findTranslator(const opencl::Options &Opts) {
  if (!Opts.Translator.empty()) {
    ErrorOr<std::string> Path = sys::findProgramByName(Opts.Translator);
    if (Path && sys::fs::can_execute(*Path))
      return std::move(*Path);
  } else {
    for (const StringRef Name : ProgramNames)
      if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
        return std::move(*Path);
  }
  return makeError(
      "cannot find {0}: OpenCL output needs SPIRV-LLVM-Translator 19 or later. "
      "Install the package llvm-spirv-19, as conda-forge has it, or give its "
      "program with "
      "--llvm-spirv=<path>",
      Opts.Translator.empty() ? "llvm-spirv" : Opts.Translator);
}

namespace {

/// An empty file that goes when this does.
class ScratchFile {
public:
  Error create(StringRef Suffix) {
    if (const std::error_code EC =
            sys::fs::createTemporaryFile("shader-opt", Suffix, Path))
      return makeError("cannot make a temporary file: {0}", EC.message());
    Remover.setFile(Path);
    return Error::success();
  }

  StringRef path() const { return Path; }

  /// Empty if it cannot be read.
  std::string read() const {
    const auto Content = MemoryBuffer::getFile(Path);
    return Content ? (*Content)->getBuffer().str() : "";
  }

private:
  SmallString<128> Path;
  FileRemover Remover;
};

} // namespace

static Error writeBitcode(const Module &M, StringRef Path) {
  std::error_code EC;
  raw_fd_ostream OS(Path, EC);
  if (!EC) {
    WriteBitcodeToFile(M, OS);
    OS.close();
    EC = OS.error();
    OS.clear_error();
  }
  return EC ? createFileError(Path, EC) : Error::success();
}

Error opencl::write(Module &M, const Interface &IF, const Options &Opts,
                    SmallVectorImpl<char> &Out) {
  if (Error E = makeKernel(M, IF))
    return E;
  Expected<std::string> Program = findTranslator(Opts);
  if (!Program)
    return Program.takeError();

  ScratchFile Bitcode, Output, Log;
  for (auto [File, Suffix] :
       {std::pair(&Bitcode, "bc"), {&Output, "spv"}, {&Log, "txt"}})
    if (Error E = File->create(Suffix))
      return E;
  if (Error E = writeBitcode(M, Bitcode.path()))
    return E;

  std::string Problem;
  const int Status = sys::ExecuteAndWait(
      *Program,
      {*Program, "--spirv-max-version=1.2", Bitcode.path(), "-o",
       Output.path()},
      /*Env=*/std::nullopt, /*Redirects=*/{StringRef(), Log.path(), Log.path()},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Problem);
  const std::string Binary = Output.read();
  if (Status != 0 || Binary.empty())
    return makeError(
        "{0} failed with status {1}: {2}", *Program, Status,
        StringRef(Problem + Log.read()).take_front(MaxLogSize).trim());
  Out.append(Binary.begin(), Binary.end());
  return Error::success();
}
