//===- Observers.cpp - Watching passes ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Registers the parts of LLVM's StandardInstrumentations one by one. The whole
/// would also skip functions that are `optnone`, so that watching a translation
/// would change it.
///
//===----------------------------------------------------------------------===//

#include "Observers.h"
#include "Files.h"
#include "shaderopt/IR/Diagnostics.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::tool;

static bool printsChanges(std::initializer_list<ChangePrinter> Ways) {
  return is_contained(Ways, PrintChanged.getValue());
}

Observers::Observers(ObserverOptions Given)
    : Options(std::move(Given)),
      Log(Options.PassManagerLog.has_value(),
          Options.PassManagerLog.value_or(PrintPassOptions())),
      Changes(printsChanges({ChangePrinter::Verbose})),
      Differences(printsChanges({ChangePrinter::DiffVerbose,
                                 ChangePrinter::ColourDiffVerbose}),
                  printsChanges({ChangePrinter::ColourDiffVerbose,
                                 ChangePrinter::ColourDiffQuiet})),
      Drawings(printsChanges({ChangePrinter::DotCfgVerbose})) {
  Debugify.setDebugifyMode(DebugifyMode::SyntheticDebugInfo);
  MAM.registerPass([] { return PassInstrumentationAnalysis(); });
  MAM.registerPass([this] { return FunctionAnalysisManagerModuleProxy(FAM); });
}

Error Observers::start() {
  if (Options.RemarksPath.empty())
    return Error::success();
  return inContext("--pass-remarks-output",
                   setupLLVMOptimizationRemarks(
                       Shared, RemarksStream, Options.RemarksFilter,
                       Options.RemarksFormat, /*RemarksWithHotness=*/false));
}

void Observers::noticePass(StringRef Name, const Any &Unit, bool Runs) {
  Seen.insert(Name);
  // Every list of passes starts with one that takes the module.
  if (const auto *M = any_cast<const Module *>(&Unit)) {
    Current = &(*M)->getContext();
    if (Shared.getMainRemarkStreamer() && !Current->getLLVMRemarkStreamer())
      Current->setLLVMRemarkStreamer(std::make_unique<LLVMRemarkStreamer>(
          *Shared.getMainRemarkStreamer()));
  }
  const auto Disables = [&](const NamedPass &N) {
    return N.Option == "opt-disable" && N.Pass == Name;
  };
  if (Runs && any_of(Options.Named, Disables))
    reportError(
        *Current,
        makeError(wrongUsage("--opt-disable names '{0}', which is required and "
                             "not an optimization; -opt-bisect-limit=-1 lists "
                             "the passes that can be left out"),
                  Name));
}

void Observers::registerCallbacks(PassInstrumentationCallbacks &Callbacks) {
  const auto Notice = [&](bool Runs) {
    return [this, &Callbacks, Runs](StringRef Class, const Any &Unit) {
      noticePass(Callbacks.getPassNameForClassName(Class), Unit, Runs);
    };
  };
  Callbacks.registerBeforeNonSkippedPassCallback(Notice(true));
  Callbacks.registerBeforeSkippedPassCallback(Notice(false));

  if (Options.DebugifyEach)
    Debugify.registerCallbacks(Callbacks, MAM);
  Printer.registerCallbacks(Callbacks);
  Log.registerCallbacks(Callbacks);
  Gate.registerCallbacks(Callbacks);
  Changes.registerCallbacks(Callbacks);
  Differences.registerCallbacks(Callbacks);
  Drawings.registerCallbacks(Callbacks);
  Tester.registerCallbacks(Callbacks);
  CrashPrinter.registerCallbacks(Callbacks);
  Timer.registerCallbacks(Callbacks);
}

Error Observers::finish() {
  if (Options.RemarksPath.empty())
    return Error::success();
  finalizeLLVMOptimizationRemarks(Shared);
  return OutputWriter().write(OutputFile{Options.RemarksPath, Remarks});
}

void Observers::warnOfIdleOptions() const {
  if (Seen.empty()) {
    WithColor::warning(errs(), "shader-opt")
        << "this command runs no passes, so the options that watch them have "
           "no effect\n";
    return;
  }
  for (const auto &[Option, Pass] : Options.Named)
    if (!Seen.contains(Pass))
      WithColor::warning(errs(), "shader-opt")
          << "--" << Option << " names '" << Pass
          << "', which did not run; -debug-pass-manager lists the passes that "
             "do\n";
}
