//===- RecoverFunctions.cpp - Recovers GLSL's functions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers functions such as `normalize` and `clamp` from the arithmetic that
/// a compiler expanded them to. This file runs the matchers for floats, and
/// itself matches the clamps and remainders of integers.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Readability/RecoverFunctions.h"
#include "Formulas.h"
#include "Functions.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace llvm::PatternMatch;

/// `min(max(x, low), high)` or `max(min(x, high), low)`, unless the bounds may
/// be in the wrong order.
static Value *recoverClamp(MinMaxIntrinsic &Outer, ShaderBuilder &B,
                           ValueFacts &Facts) {
  const auto IsOrdered = [&](Value *Low, Value *High) {
    const auto GetRange = [&](Value *V) {
      const auto *Known = dyn_cast<Constant>(V);
      if (Known || V->getType()->isVectorTy())
        return Known ? Known->toConstantRange()
                     : ConstantRange::getFull(
                           V->getType()->getScalarSizeInBits());
      return Facts.getRange(V);
    };
    return GetRange(Low).icmp(Outer.isSigned() ? CmpInst::ICMP_SLE
                                               : CmpInst::ICMP_ULE,
                              GetRange(High));
  };
  for (const unsigned Side : {0, 1}) {
    auto *Inner = dyn_cast<MinMaxIntrinsic>(Outer.getArgOperand(Side));
    if (!Inner || !Inner->hasOneUse() ||
        Inner->getPredicate() !=
            CmpInst::getSwappedPredicate(Outer.getPredicate()))
      continue;
    for (const unsigned Bound : {1, 0}) {
      Value *Low = Inner->getArgOperand(Bound),
            *High = Outer.getArgOperand(1 - Side);
      if (ICmpInst::isGT(Outer.getPredicate()))
        std::swap(Low, High);
      if (!IsOrdered(Low, High))
        continue;
      B.SetInsertPoint(&Outer);
      return B.createOp(Outer.isSigned() ? OpCode::SClamp : OpCode::UClamp,
                        Outer.getType(),
                        {Inner->getArgOperand(1 - Bound), Low, High});
    }
  }
  return nullptr;
}

/// `x - x / y * y`. GLSL leaves the remainder of a negative number undefined,
/// so only an unsigned one will do.
static Value *recoverRemainder(Instruction &I, ShaderBuilder &B) {
  Value *X = nullptr, *Y = nullptr;
  const APInt *Divisor = nullptr, *Factor = nullptr;
  const auto Quotient = m_UDiv(m_Deferred(X), m_Value(Y));
  if (!match(&I,
             m_Sub(m_Value(X), m_OneUse(m_c_Mul(Quotient, m_Deferred(Y))))) &&
      !(match(&I, m_c_Add(m_Value(X),
                          m_OneUse(m_Mul(Quotient, m_APInt(Factor))))) &&
        match(Y, m_APInt(Divisor)) && *Factor == -*Divisor))
    return nullptr;
  B.SetInsertPoint(&I);
  return B.CreateURem(X, Y);
}

static bool recoverIntegerFunctions(Function &F, ShaderBuilder &B,
                                    ValueFacts &Facts) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!I.getType()->isIntOrIntVectorTy(32))
      continue;
    auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I);
    if (Value *New =
            MinMax ? recoverClamp(*MinMax, B, Facts) : recoverRemainder(I, B)) {
      I.replaceAllUsesWith(New);
      Changed = true;
    }
  }
  return Changed;
}

PreservedAnalyses RecoverFunctionsPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  formulas::InvariantValues Invariant(M, *IF);
  ShaderBuilder B(M);
  bool ChangedAny = false;
  for (Function &F : M) {
    if (F.empty())
      continue;
    ValueFacts Facts;
    bool Changed = recoverIntegerFunctions(F, B, Facts);
    Changed |= formulas::recoverFloatFunctions(F, B, Facts, Invariant);
    for (BasicBlock &Block : F)
      Changed |= formulas::recoverCrossProducts(Block, B, Invariant);
    if (Changed)
      removeDeadCode(F);
    ChangedAny |= Changed;
  }
  return ChangedAny ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
