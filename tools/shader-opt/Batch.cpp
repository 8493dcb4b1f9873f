//===- Batch.cpp - Translating files --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Threads take the next input from a shared counter. One input is a batch of
/// one.
///
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "Extensions.h"
#include "Files.h"
#include "Reporter.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <atomic>
#include <thread>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

namespace {
class Batch {
public:
  explicit Batch(const Invocation &Work);

  /// Translates inputs until none is left.
  void work();
  bool hasRefusals() const { return Messages.hasRefusals(); }

private:
  Error translateFile(Translator &Engine, OutputWriter &Writer, size_t Index,
                      std::vector<std::string> &Warnings) const;
  std::string getPath(StringRef Place, StringRef Input,
                      StringRef Extension) const;

  const Invocation &Work;
  /// The first input with each file name, which owns that name's outputs.
  StringMap<size_t> Owners;
  std::atomic<size_t> Next = 0;
  Reporter Messages;
};
} // namespace

static StringRef getFileName(StringRef Input) {
  return Input == "-" ? "stdin" : sys::path::filename(Input);
}

Batch::Batch(const Invocation &Work)
    : Work(Work), Messages(Work.Inputs.size()) {
  for (auto [Index, Input] : enumerate(Work.Inputs))
    Owners.try_emplace(getFileName(Input), Index);
}

std::string Batch::getPath(StringRef Place, StringRef Input,
                           StringRef Extension) const {
  if (!Work.IsBatch || Place == "-")
    return Place.str();
  SmallString<128> Path = Place;
  sys::path::append(Path, getFileName(Input) + Extension);
  return std::string(Path);
}

Error Batch::translateFile(Translator &Engine, OutputWriter &Writer,
                           size_t Index,
                           std::vector<std::string> &Warnings) const {
  const StringRef Input = Work.Inputs[Index];
  const std::string Path =
      getPath(Work.Output, Input, getExtension(Work.Options));
  if (const size_t Owner = Owners.lookup(getFileName(Input)); Owner != Index) {
    if (sys::fs::equivalent(Input, Work.Inputs[Owner]))
      return Error::success();
    return makeError("'{0}' has the same file name, and so '{1}' is its "
                     "output: translate the two into different folders",
                     Work.Inputs[Owner], Path);
  }

  Expected<std::vector<uint8_t>> Bytes = readInput(Input, Work.Options);
  if (!Bytes)
    return Bytes.takeError();
  Expected<Translation> Result = Engine.translate(*Bytes, Work.Options);
  if (!Result)
    return Result.takeError();
  Warnings = std::move(Result->Warnings);

  SmallVector<OutputFile, 3> Files = {
      {Path, {Result->Output.data(), Result->Output.size()}}};
  if (Work.Options.Reflect)
    Files.push_back(
        {getPath(Work.Reflection, Input, ".json"), Result->Reflection});
  if (Work.Options.EmitCFG)
    Files.push_back({getPath(Work.Graphs, Input, ".dot"), Result->Graphs});
  for (const OutputFile &File : Files) {
    const bool MayReplace = &File == &Files.front() && Result->KeepsFormat;
    if (Error E =
            Work.Protected.checkOutput(File.Path, MayReplace ? Input : ""))
      return E;
  }
  return Writer.write(Files);
}

void Batch::work() {
  Translator Engine;
  OutputWriter Writer;
  for (size_t Index = Next++; Index < Work.Inputs.size(); Index = Next++) {
    std::vector<std::string> Warnings;
    Error Result = translateFile(Engine, Writer, Index, Warnings);
    Messages.report(Work.Inputs[Index], Warnings, std::move(Result));
  }
}

static bool makeFolder(StringRef Path) {
  if (Path.empty() || Path == "-")
    return true;
  std::error_code EC = sys::fs::create_directories(Path);
  if (!EC && !sys::fs::is_directory(Path))
    EC = std::make_error_code(std::errc::not_a_directory);
  if (EC)
    WithColor::error(errs(), Path)
        << "cannot make the folder: " << EC.message() << '\n';
  return !EC;
}

ExitStatus tool::translateFiles(const Invocation &Work) {
  if (Work.IsBatch && !(makeFolder(Work.Output) &&
                        makeFolder(Work.Reflection) && makeFolder(Work.Graphs)))
    return Refused;
  Batch Files(Work);
  std::vector<std::thread> Workers;
  for (size_t I = 1; I < std::min<size_t>(Work.Threads, Work.Inputs.size());
       ++I)
    Workers.emplace_back([&Files] { Files.work(); });
  Files.work();
  for (std::thread &Worker : Workers)
    Worker.join();
  return Files.hasRefusals() ? Refused : Success;
}
