//===- Reporter.cpp - Messages and progress -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints errors and warnings to standard error, above the progress line.
///
//===----------------------------------------------------------------------===//

#include "Reporter.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

Reporter::Reporter(size_t Total)
    : Total(Total), ShowsProgress(Total > 1 && errs().is_displayed()) {}

Reporter::~Reporter() { clearProgress(); }

void Reporter::clearProgress() const {
  if (ShowsProgress)
    errs() << "\r\033[K";
}

void Reporter::report(StringRef Input, ArrayRef<std::string> Warnings,
                      Error Result) {
  const std::scoped_lock Lock(Mutex);
  const StringRef Name = Input == "-" ? "<stdin>" : Input;
  clearProgress();
  for (const std::string &Warning : Warnings)
    WithColor::warning(errs(), Name) << Warning << '\n';
  if (Result) {
    ++Refusals;
    WithColor::error(errs(), Name) << toString(std::move(Result)) << '\n';
  }
  ++Done;
  if (ShowsProgress)
    errs() << "[" + Twine(Done) + "/" + Twine(Total) + "] " + Twine(Refusals) +
                  " refused";
}
