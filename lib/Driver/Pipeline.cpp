//===- Pipeline.cpp - A list of passes ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs each pass between the calls to the instrumentation.
///
//===----------------------------------------------------------------------===//

#include "Pipeline.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::hasErrors(const LLVMContext &Context) {
  return Context.getDiagHandlerPtr()->HasErrors;
}

void shaderopt::commitCachedInterface(Module &M, ModuleAnalysisManager &AM) {
  if (!hasStoredInterface(M) || hasErrors(M.getContext()))
    return;
  if (auto *Result = AM.getCachedResult<InterfaceAnalysis>(M))
    if (const Interface *IF = Result->get())
      storeInterface(M, *IF);
}

void Pipeline::print(raw_ostream &OS, PassNamer GetName) const {
  ListSeparator Separator(",");
  for (const std::unique_ptr<Step> &Pass : Steps) {
    OS << Separator << (Pass->isFunctionPass() ? "function(" : "");
    Pass->print(OS, GetName);
    OS << (Pass->isFunctionPass() ? ")" : "");
  }
}

void Pipeline::run(Module &M, ModuleAnalysisManager &AM,
                   PassInstrumentationCallbacks *Instrumentation) {
  const PassInstrumentation Observer(Instrumentation);
  FunctionAnalysisManager FAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return DominatorTreeAnalysis(); });
  FAM.registerPass([] { return LoopAnalysis(); });
  auto RunOn = [&](Step &Pass, auto &Unit, auto &Analyses) {
    if (hasErrors(M.getContext()))
      return;
    Observer.runBeforePass(Pass, Unit);
    Pass.run(Unit, Analyses);
    if (Instrumentation)
      Observer.runAfterPass(Pass, Unit, PreservedAnalyses::none());
  };
  for (const std::unique_ptr<Step> &Pass : Steps) {
    if (!Pass->isFunctionPass()) {
      RunOn(*Pass, M, AM);
      continue;
    }
    for (Function &F : M)
      if (!F.isDeclaration())
        RunOn(*Pass, F, FAM);
    FAM.clear();
  }
}
