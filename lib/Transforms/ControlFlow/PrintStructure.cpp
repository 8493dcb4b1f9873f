//===- PrintStructure.cpp - Prints structured control flow ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the ifs, loops and switches that the writers see in a structured
/// function.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/PrintStructure.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Diagnostics.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses PrintStructurePass::run(Function &F,
                                          FunctionAnalysisManager &) {
  Expected<StructuredCFG> Structure = StructuredCFG::compute(F);
  if (Structure)
    Structure->print(OS << "structure of " << F.getName() << ":\n");
  else
    reportError(F.getContext(), Structure.takeError());
  return PreservedAnalyses::all();
}
