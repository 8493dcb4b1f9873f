//===- Observers.h - Watching passes ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Connects LLVM's instrumentation and its file of remarks to the translations
/// of one command.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADEROPT_OBSERVERS_H
#define SHADEROPT_TOOLS_SHADEROPT_OBSERVERS_H

#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Transforms/Utils/Debugify.h"
#include <optional>
#include <string>
#include <vector>

namespace shaderopt::tool {

/// A pass that an option such as `--print-after` names.
struct NamedPass {
  StringRef Option;
  std::string Pass;
};

/// What `opt` itself has options for. LLVM's instrumentation reads its own.
struct ObserverOptions {
  std::optional<llvm::PrintPassOptions> PassManagerLog;
  bool DebugifyEach = false;
  std::string RemarksPath, RemarksFilter, RemarksFormat;
  std::vector<NamedPass> Named;
};

/// Outlives every translation, so that times and the numbers of passes add up
/// over a batch. It is not safe from several threads.
class Observers {
public:
  explicit Observers(ObserverOptions Given);

  /// Prepares to record remarks, if they go to a file.
  Error start();
  void registerCallbacks(llvm::PassInstrumentationCallbacks &Callbacks);
  /// Writes the file of remarks.
  Error finish();
  /// Warns of the options that found no pass to act on.
  void warnOfIdleOptions() const;

private:
  void noticePass(StringRef Name, const llvm::Any &Unit, bool Runs);

  ObserverOptions Options;
  std::string Remarks;
  llvm::raw_string_ostream RemarksStream{Remarks};
  /// Holds what all translations share: the gate for passes, and the remarks.
  llvm::LLVMContext Shared;
  /// That of the translation at hand.
  llvm::LLVMContext *Current = nullptr;
  llvm::StringSet<> Seen;

  llvm::PrintIRInstrumentation Printer;
  llvm::PrintPassInstrumentation Log;
  llvm::TimePassesHandler Timer;
  llvm::OptPassGateInstrumentation Gate{Shared};
  llvm::IRChangedPrinter Changes;
  llvm::InLineChangePrinter Differences;
  llvm::DotCfgChangeReporter Drawings;
  llvm::IRChangedTester Tester;
  llvm::PrintCrashIRInstrumentation CrashPrinter;
  llvm::DebugifyEachInstrumentation Debugify;
  /// Debugify wants managers to invalidate, but these hold no results.
  llvm::FunctionAnalysisManager FAM;
  llvm::ModuleAnalysisManager MAM;
};

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADEROPT_OBSERVERS_H
