//===- Bench.cpp - Timing translations ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Times the translation of each input. Each run of an input has its own
/// translator, which, like one in a game, has seen the earlier inputs but never
/// this one.
///
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "Reporter.h"
#include "shaderopt/Driver/Translate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include <ctime>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

/// Runs beyond this many get a new translator, which bounds the memory.
static constexpr unsigned MaxTranslators = 32;

static double getThreadMicroseconds() {
  timespec Time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
  return double(Time.tv_sec) * 1e6 + double(Time.tv_nsec) / 1e3;
}

/// Prints the input's line, and returns the reason for a refusal.
static Error benchInput(StringRef Path, StringRef Bytes, const Invocation &Work,
                        MutableArrayRef<Translator> Translators) {
  double Least = std::numeric_limits<double>::infinity();
  size_t Size = 0;
  std::optional<std::string> Refusal;
  for (unsigned Run = 0; Run != Work.BenchRuns; ++Run) {
    const double Start = getThreadMicroseconds();
    Expected<Translation> Result =
        Run < Translators.size()
            ? Translators[Run].translate(arrayRefFromStringRef(Bytes),
                                         Work.Options)
            : translate(arrayRefFromStringRef(Bytes), Work.Options);
    Least = std::min(Least, getThreadMicroseconds() - Start);
    if (Result)
      Size = Result->Output.size();
    else
      Refusal = toString(Result.takeError());
  }
  outs() << Path << (Refusal ? "\trefused\t" : "\tok\t")
         << format("%.1f", Least) << '\t' << Size << '\n';
  return Refusal ? createStringError(*Refusal) : Error::success();
}

ExitStatus tool::benchFiles(const Invocation &Work) {
  std::vector<Translator> Translators(std::min(Work.BenchRuns, MaxTranslators));
  StringSet<> Seen;
  Reporter Messages(/*Total=*/1);
  for (const std::string &Path : Work.Inputs) {
    Expected<std::vector<uint8_t>> File = readInput(Path, Work.Options);
    if (!File) {
      Messages.report(Path, {}, File.takeError());
      continue;
    }
    const StringRef Bytes = toStringRef(ArrayRef(*File));
    if (!Seen.insert(Bytes).second)
      Translators = std::vector<Translator>(Translators.size());
    Messages.report(Path, {}, benchInput(Path, Bytes, Work, Translators));
  }
  return Messages.hasRefusals() ? Refused : Success;
}
