//===- LowerInstanceIndex.cpp - Counts instances as OpenGL does -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes Vulkan's instance index from OpenGL's instance id.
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

static void lowerIndex(Module &M, Interface &IF, unsigned Index, bool HasBase) {
  ShaderBuilder B(M);
  for (CallInst *Load : findOps(M, OpCode::InputLoad, [&](CallInst &Call) {
         return reads(&Call, Index);
       })) {
    B.SetInsertPoint(Load);
    Value *FromZero = B.createBuiltinLoad(IF, Builtin::InstanceId);
    for (User *U : make_early_inc_range(Load->users())) {
      auto *I = cast<Instruction>(U);
      if (I->getOpcode() == Instruction::Sub &&
          reads(I->getOperand(1), IF.findInput(Builtin::BaseInstance))) {
        I->replaceAllUsesWith(FromZero);
        auto *Base = cast<Instruction>(I->getOperand(1));
        I->eraseFromParent();
        // Reading the base instance takes an extension.
        if (Base->use_empty())
          Base->eraseFromParent();
      }
    }
    if (!Load->use_empty())
      Load->replaceAllUsesWith(
          HasBase ? B.CreateAdd(FromZero,
                                B.createBuiltinLoad(IF, Builtin::BaseInstance))
                  : FromZero);
    Load->eraseFromParent();
  }
}

PreservedAnalyses LowerInstanceIndexPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Vertex)
    return PreservedAnalyses::all();
  const bool HasBase =
      Env.has(Native::BaseInstance) || Env.has(Feature::DrawParameters);
  if (const unsigned Index = IF->findInput(Builtin::InstanceIndex);
      Index != Unassigned)
    lowerIndex(M, *IF, Index, HasBase);
  if (const unsigned Base = IF->findInput(Builtin::BaseInstance);
      Base != Unassigned && !HasBase)
    for (CallInst *Load : findOps(M, OpCode::InputLoad, [&](CallInst &Call) {
           return reads(&Call, Base);
         })) {
      Load->replaceAllUsesWith(Constant::getNullValue(Load->getType()));
      Load->eraseFromParent();
    }
  return PreservedAnalyses::none();
}
