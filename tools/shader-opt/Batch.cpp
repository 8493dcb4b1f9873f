//===- Batch.cpp - Translating files --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates the inputs and writes their outputs. Each thread takes the next
/// input from a shared counter, and a single input is a batch of one.
///
//===----------------------------------------------------------------------===//

#include "Batch.h"
#include "Depfile.h"
#include "Extensions.h"
#include "Extract.h"
#include "Files.h"
#include "Places.h"
#include "Reporter.h"
#include "shaderopt/Driver/Translate.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/Sequence.h"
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
  /// Translates all inputs together, and writes all outputs or none.
  void link();
  /// Writes the depfile, unless an input was refused.
  ExitStatus finish() const;

private:
  Error translateFile(Translator &Engine, OutputWriter &Writer, size_t Index,
                      std::vector<std::string> &Warnings);
  Error linkFiles(size_t &Culprit, std::vector<Translation> &Results) const;
  Error checkName(size_t Index) const;
  Error writeDepfile() const;
  Error listFiles(StringRef Input, const Translation &Result,
                  SmallVectorImpl<OutputFile> &Files) const;
  std::string getPath(StringRef Place, StringRef Input,
                      StringRef Extension) const;

  const Invocation &Work;
  /// The first input with each file name, which owns that name's outputs.
  StringMap<size_t> Owners;
  /// For each input, the outputs that a depfile names.
  std::vector<std::vector<std::string>> Targets;
  std::atomic<size_t> Next = 0;
  Reporter Messages;
};
} // namespace

static StringRef getFileName(StringRef Input) {
  return Input == "-" ? "stdin" : sys::path::filename(Input);
}

Batch::Batch(const Invocation &Work)
    : Work(Work), Targets(Work.Inputs.size()), Messages(Work.Inputs.size()) {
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

Error Batch::checkName(size_t Index) const {
  const StringRef Input = Work.Inputs[Index];
  const size_t Owner = Owners.lookup(getFileName(Input));
  if (Owner == Index)
    return Error::success();
  return makeError(
      "'{0}' has the same file name, and so '{1}' is its output: {2}",
      Work.Inputs[Owner],
      getPath(Work.Output, Input, getExtension(Work.Options)),
      Work.Links ? "rename one of the two"
                 : "translate the two into different folders");
}

/// Appends the files that one translation makes, unless one would replace an
/// input.
Error Batch::listFiles(StringRef Input, const Translation &Result,
                       SmallVectorImpl<OutputFile> &Files) const {
  const auto Add = [&](std::string Path, ArrayRef<char> Content) {
    Files.push_back({std::move(Path), {Content.data(), Content.size()}});
  };
  const size_t First = Files.size();
  const std::string Path =
      getPath(Work.Output, Input, getExtension(Work.Options));
  if (!Work.DiscardsOutput)
    Add(Path, Result.Output);
  for (const Companion &C : Result.Companions)
    if (Path != "-")
      Add((Path + "." + getEnumName(C.Primitive) + getExtension(Work.Options))
              .str(),
          C.Output);
  if (Work.Options.Reflect)
    Files.push_back(
        {getPath(Work.Reflection, Input, ".json"), Result.Reflection});
  if (Work.Options.EmitCFG)
    Files.push_back({getPath(Work.Graphs, Input, ".dot"), Result.Graphs});
  for (const size_t Index : seq(First, Files.size()))
    if (Error E = Work.Protected.checkOutput(
            Files[Index].Path,
            Files[Index].Path == Path && Result.KeepsFormat ? Input : ""))
      return E;
  return Error::success();
}

Error Batch::translateFile(Translator &Engine, OutputWriter &Writer,
                           size_t Index, std::vector<std::string> &Warnings) {
  const StringRef Input = Work.Inputs[Index];
  if (const size_t Owner = Owners.lookup(getFileName(Input)); Owner != Index)
    return sys::fs::equivalent(Input, Work.Inputs[Owner]) ? Error::success()
                                                          : checkName(Index);

  Expected<std::vector<uint8_t>> Bytes = readInput(Input, Work.Options);
  if (!Bytes)
    return Bytes.takeError();
  if (Work.Extracts)
    return extractToFiles(*Bytes, getPath(Work.Output, Input, ""), Work, Writer,
                          Targets[Index], Warnings);
  std::optional<Translation> Result;
  if (Error E = translateWithPlaces(
          Work.Inputs[Index], Work.Options,
          [&](const TranslateOptions &Options) {
            return Engine.translate(*Bytes, Options).moveInto(Result);
          }))
    return E;
  Warnings = std::move(Result->Warnings);
  SmallVector<OutputFile, 3> Files;
  if (Error E = listFiles(Input, *Result, Files))
    return E;
  if (!Work.DiscardsOutput)
    Targets[Index].push_back(Files.front().Path);
  return Writer.write(Files);
}

/// After an error, \p Culprit is the input that it is about.
Error Batch::linkFiles(size_t &Culprit,
                       std::vector<Translation> &Results) const {
  std::vector<std::vector<uint8_t>> Inputs(Work.Inputs.size());
  for (Culprit = 0; Culprit != Inputs.size(); ++Culprit) {
    if (Error E = checkName(Culprit))
      return E;
    if (Error E = readInput(Work.Inputs[Culprit], Work.Options)
                      .moveInto(Inputs[Culprit]))
      return E;
  }
  const auto Translate = [&](const TranslateOptions &Options) {
    return translatePipeline(to_vector_of<ArrayRef<uint8_t>>(Inputs), Options)
        .moveInto(Results);
  };
  if (Error E = translateWithPlaces(Work.Inputs, Work.Options, Translate)) {
    const Refusal Cause = Refusal::of(std::move(E));
    Culprit = Cause.Place.Input.value_or(0);
    return Cause.toError();
  }
  SmallVector<OutputFile> Files;
  for (Culprit = 0; Culprit != Inputs.size(); ++Culprit)
    if (Error E = listFiles(Work.Inputs[Culprit], Results[Culprit], Files))
      return E;
  Culprit = 0;
  return OutputWriter().write(Files);
}

void Batch::link() {
  size_t Culprit = 0;
  std::vector<Translation> Results;
  if (Error E = linkFiles(Culprit, Results))
    return Messages.report(Work.Inputs[Culprit], {}, std::move(E));
  for (const auto [Input, Result, Paths] :
       zip_equal(Work.Inputs, Results, Targets)) {
    Paths.push_back(getPath(Work.Output, Input, getExtension(Work.Options)));
    Messages.report(Input, Result.Warnings, Error::success());
  }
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

Error Batch::writeDepfile() const {
  std::vector<std::string> Outputs;
  for (const std::vector<std::string> &Paths : Targets)
    append_range(Outputs, Paths);
  for (const std::string &Output : Outputs)
    if (isSameOutput(Output, Work.Depfile))
      return makeError("two outputs would go to '{0}'; give each its own path",
                       Output);
  Expected<std::string> Rule = makeDepfile(Outputs, Work.Protected.getPaths());
  return Rule ? OutputWriter().write({{Work.Depfile, *Rule}})
              : Rule.takeError();
}

ExitStatus Batch::finish() const {
  if (Messages.hasRefusals())
    return Refused;
  if (Work.Depfile.empty())
    return Success;
  if (Error E = writeDepfile()) {
    WithColor::error(errs(), Work.Depfile) << toString(std::move(E)) << '\n';
    return Refused;
  }
  return Success;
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
  if (Work.Links) {
    Files.link();
    return Files.finish();
  }
  std::vector<std::thread> Workers;
  for (size_t I = 1; I < std::min<size_t>(Work.Threads, Work.Inputs.size());
       ++I)
    Workers.emplace_back([&Files] { Files.work(); });
  Files.work();
  for (std::thread &Worker : Workers)
    Worker.join();
  return Files.finish();
}
