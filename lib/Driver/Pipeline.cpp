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
#include "llvm/IR/DiagnosticHandler.h"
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

void Pipeline::print(Lister List, raw_ostream &OS, PassNamer GetName) {
  ListSeparator Separator(",");
  const auto Print = [&](Step &Pass) {
    OS << Separator << (Pass.isFunctionPass() ? "function(" : "");
    Pass.print(OS, GetName);
    OS << (Pass.isFunctionPass() ? ")" : "");
  };
  Pipeline Passes(Print);
  List(Passes);
}

void Pipeline::run(Lister List, Module &M, ModuleAnalysisManager &AM,
                   PassInstrumentationCallbacks *Instrumentation) {
  const PassInstrumentation Observer(Instrumentation);
  const DiagnosticHandler &Handler = *M.getContext().getDiagHandlerPtr();
  FunctionAnalysisManager FAM;
  const auto RunOn = [&](Step &Pass, auto &Unit, auto &Analyses) {
    if (Handler.HasErrors)
      return;
    if (!Instrumentation)
      return Pass.run(Unit, Analyses);
    const ObservedPass Observed(Observer, Pass.name(), Pass.isRequired());
    if (!Observer.runBeforePass(Observed, Unit))
      return;
    Pass.run(Unit, Analyses);
    Observer.runAfterPass(Observed, Unit, PreservedAnalyses::none());
  };
  const auto Run = [&](Step &Pass) {
    if (!Pass.isFunctionPass())
      return RunOn(Pass, M, AM);
    for (Function &F : M)
      if (!F.isDeclaration())
        RunOn(Pass, F, FAM);
  };
  Pipeline Passes(Run);
  List(Passes);
}
