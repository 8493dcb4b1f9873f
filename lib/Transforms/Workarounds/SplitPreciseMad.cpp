//===- SplitPreciseMad.cpp - Rounds a precise mad twice -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits each precise `llvm.fmuladd` into a multiplication and an addition.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/SplitPreciseMad.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses SplitPreciseMadPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.getIntrinsicID() != Intrinsic::fmuladd)
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Mad = cast<CallInst>(U);
      if (Mad->hasAllowContract())
        continue;
      ShaderBuilder B(Mad);
      B.setFastMathFlags(Mad->getFastMathFlags());
      Value *Product =
          B.CreateFMul(Mad->getArgOperand(0), Mad->getArgOperand(1));
      Value *Sum = B.CreateFAdd(Product, Mad->getArgOperand(2));
      for (Value *Part : {Product, Sum})
        if (isRelaxed(Mad) && isa<Instruction>(Part))
          setRelaxed(*cast<Instruction>(Part));
      Mad->replaceAllUsesWith(Sum);
      Mad->eraseFromParent();
      Changed = true;
    }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
