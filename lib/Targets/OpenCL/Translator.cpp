//===- Translator.cpp - Running llvm-spirv --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs `llvm-spirv` to turn the kernel into SPIR-V. SPIRV-LLVM-Translator ends
/// the process when it meets an error, and is tied to one version of LLVM, so
/// it runs as a separate program, as it does for Clang.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/Files.h"
#include "shaderopt/Targets/OpenCL.h"
#include "llvm/Bitcode/BitcodeWriter.h"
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
  return makeError(wrongUsage("cannot find {0}: OpenCL output needs "
                              "SPIRV-LLVM-Translator 19 or later. "
                              "Install the package llvm-spirv-19, as "
                              "conda-forge has it, or give its "
                              "program with "
                              "--llvm-spirv=<path>"),
                   Opts.Translator.empty() ? "llvm-spirv" : Opts.Translator);
}

Error opencl::write(const Module &M, const Options &Opts,
                    SmallVectorImpl<char> &Out) {
  Expected<std::string> Program = findTranslator(Opts);
  if (!Program)
    return Program.takeError();

  SmallString<0> Kernel;
  raw_svector_ostream OS(Kernel);
  WriteBitcodeToFile(M, OS);
  ScratchFile Bitcode, Output, Log;
  if (Error E = Bitcode.create("bc", Kernel))
    return E;
  if (Error E = Output.create("spv"))
    return E;
  if (Error E = Log.create("txt"))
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
