//===- NarrowRelaxed.cpp - Computes min16float in halves ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes arithmetic of relaxed precision in 16 bits. Each such operation is
/// rebuilt on halves. The conversions between two of them cancel.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/NarrowRelaxed.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;

/// Whether \p I computes a result from operands that are all alike.
static bool isArithmetic(const Instruction &I) {
  if (!I.getType()->getScalarType()->isFloatTy())
    return false;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return isa<BinaryOperator, UnaryOperator>(I);
  const OpCode Code = getOpCode(Call);
  const bool TakesHalves =
      Code == OpCode::None
          ? isLegalIntrinsic(Call->getIntrinsicID(), I.getType())
          : is_contained(
                {OpCode::RSqrt, OpCode::Fract, OpCode::NClamp, OpCode::Dot},
                Code);
  return TakesHalves && all_of(Call->args(), [](const Value *V) {
           return V->getType()->isFPOrFPVectorTy();
         });
}

static Type *getHalves(ShaderBuilder &B, Type *Floats) {
  return Floats->getWithNewType(B.getHalfTy());
}

static Value *narrow(ShaderBuilder &B, Value *V) {
  Type *Halves = getHalves(B, V->getType());
  if (auto *Widened = dyn_cast<FPExtInst>(V);
      Widened && Widened->getSrcTy() == Halves)
    return Widened->getOperand(0);
  return B.CreateFPTrunc(V, Halves);
}

static void narrowInstruction(ShaderBuilder &B, Instruction &I) {
  B.SetInsertPoint(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  auto *Call = dyn_cast<CallInst>(&I);
  SmallVector<Value *, 3> Operands;
  for (Value *V : Call ? Call->args() : I.operands())
    Operands.push_back(narrow(B, V));
  Value *Result = nullptr;
  if (!Call)
    Result = B.CreateNAryOp(I.getOpcode(), Operands);
  else if (const OpCode Code = getOpCode(Call); Code != OpCode::None)
    Result = B.createOp(Code, getHalves(B, I.getType()), Operands);
  else
    Result = B.createMath(Call->getIntrinsicID(), Operands);
  I.replaceAllUsesWith(B.CreateFPExt(Result, I.getType()));
  I.eraseFromParent();
}

PreservedAnalyses NarrowRelaxedPass::run(Module &M, ModuleAnalysisManager &) {
  ShaderBuilder B(M);
  bool Changed = false;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        if (isRelaxed(&I) && isArithmetic(I)) {
          narrowInstruction(B, I);
          Changed = true;
        }
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
