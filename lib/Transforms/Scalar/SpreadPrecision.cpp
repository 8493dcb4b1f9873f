//===- SpreadPrecision.cpp - Relaxes moves --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Propagates relaxed precision through instructions that only move values. It
/// marks every move, and then unmarks those that a full-precision value
/// reaches. Loop-carried values therefore stay relaxed.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/SpreadPrecision.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Precision.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool isMove(const Value *V) {
  return isa<PHINode, SelectInst, FreezeInst, ExtractElementInst,
             InsertElementInst, ShuffleVectorInst, ExtractValueInst,
             InsertValueInst>(V) &&
         canBeRelaxed(V->getType());
}

static bool fitsHalf(const Constant *C) {
  if (const auto *Float = dyn_cast<ConstantFP>(C))
    return ConstantFP::isValueValidForType(Type::getHalfTy(C->getContext()),
                                           Float->getValue());
  for (unsigned I = 0; const Constant *Part = C->getAggregateElement(I); ++I)
    if (!fitsHalf(Part))
      return false;
  return !isa<ConstantExpr>(C);
}

/// Whether \p Operand of a move keeps it from being relaxed.
static bool needsAllBits(const Value *Operand) {
  if (Operand->getType()->isIntOrIntVectorTy())
    return false;
  return isa<Constant>(Operand) ? !fitsHalf(cast<Constant>(Operand))
                                : !isRelaxed(Operand);
}

static void spread(Function &F, const Interface &IF) {
  SmallVector<Instruction *, 32> Moves;
  for (Instruction &I : instructions(F)) {
    if (const auto *Load = dyn_cast<InputLoadOp>(&I))
      setRelaxed(I, IF.Inputs[Load->getVarying()].Relaxed);
    // A select or a phi of constants may be used by code of full precision.
    if (isMove(&I) && any_of(I.operands(), [](const Value *V) {
          return !isa<Constant>(V) && !V->getType()->isIntOrIntVectorTy();
        })) {
      setRelaxed(I);
      Moves.push_back(&I);
    }
  }
  while (!Moves.empty()) {
    Instruction *I = Moves.pop_back_val();
    if (!isRelaxed(I) || none_of(I->operands(), needsAllBits))
      continue;
    setRelaxed(*I, false);
    for (User *U : I->users())
      if (isMove(U))
        Moves.push_back(cast<Instruction>(U));
  }
}

PreservedAnalyses SpreadPrecisionPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (IF && IF->Promises.RelaxedArithmetic)
    for (Function &F : M)
      spread(F, *IF);
  return PreservedAnalyses::all();
}
