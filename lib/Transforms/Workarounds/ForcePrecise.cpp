//===- ForcePrecise.cpp - Makes all arithmetic precise --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes all float arithmetic precise by clearing its fast-math flags.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/ForcePrecise.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses ForcePrecisePass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I))
        I.copyFastMathFlags(FastMathFlags());
  return PreservedAnalyses::none();
}
