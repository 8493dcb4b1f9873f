//===- LowerInstanceIndex.cpp - Counts instances as OpenGL does -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites each read of the instance index.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/LowerInstanceIndex.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool reads(const Value *V, unsigned Input) {
  const auto *Load = dyn_cast<InputLoadOp>(V);
  return Load && Load->getVarying() == Input;
}

PreservedAnalyses LowerInstanceIndexPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  const unsigned Index =
      IF ? IF->findInput(Builtin::InstanceIndex) : Unassigned;
  if (Index == Unassigned)
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  for (CallInst *Load : findOps(M, OpCode::InputLoad, [&](CallInst &Call) {
         return reads(&Call, Index);
       })) {
    B.SetInsertPoint(Load);
    Value *FromZero = B.createBuiltinLoad(*IF, Builtin::InstanceId);
    for (User *U : make_early_inc_range(Load->users())) {
      auto *I = cast<Instruction>(U);
      if (I->getOpcode() == Instruction::Sub &&
          reads(I->getOperand(1), IF->findInput(Builtin::BaseInstance))) {
        I->replaceAllUsesWith(FromZero);
        auto *Base = cast<Instruction>(I->getOperand(1));
        I->eraseFromParent();
        // Reading the base instance takes an extension.
        if (Base->use_empty())
          Base->eraseFromParent();
      }
    }
    if (!Load->use_empty())
      Load->replaceAllUsesWith(B.CreateAdd(
          FromZero, B.createBuiltinLoad(*IF, Builtin::BaseInstance)));
    Load->eraseFromParent();
  }
  return PreservedAnalyses::none();
}
