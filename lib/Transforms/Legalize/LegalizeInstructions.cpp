//===- LegalizeInstructions.cpp - Replaces odd instructions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces the instructions that are illegal even on legal types. To a target,
/// an `i1` is a boolean and not a number.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/LegalizeInstructions.h"
#include "BitString.h"
#include "Steps.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

static bool hasOddIndex(const Instruction &I) {
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  if (const auto *Known = dyn_cast<ConstantInt>(Index))
    return Known->uge(getWidth(I.getOperand(0)->getType()));
  return !Index->getType()->isIntegerTy(WordBits);
}

bool legalize::isOddInstruction(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Freeze:
    return true;
  case Instruction::Select:
    return I.getType()->isArrayTy();
  case Instruction::Switch:
    return !I.getOperand(0)->getType()->isIntegerTy(WordBits);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return hasOddIndex(I);
  case Instruction::FCmp:
    return is_contained({CmpInst::FCMP_TRUE, CmpInst::FCMP_FALSE},
                        cast<CmpInst>(I).getPredicate());
  case Instruction::ICmp:
    return isBoolean(I.getOperand(0)) && cast<ICmpInst>(I).isRelational();
  case Instruction::Call:
    return isBoolean(&I) && isa<IntrinsicInst>(I) &&
           (isa<MinMaxIntrinsic>(I) ||
            cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::abs);
  default:
    return (I.isCast() || (I.isBinaryOp() && !I.isBitwiseLogicOp())) &&
           isBoolean(&I);
  }
}

/// The result for \p I, which has the type `i1` or a vector of it.
static Value *emitBoolean(ShaderBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::Trunc:
    return B.CreateIsNotNull(B.CreateAnd(X, 1));
  case Instruction::FPToUI:
  case Instruction::FPToSI: {
    Value *Magnitude = B.createMath(Intrinsic::fabs, X);
    return B.CreateFCmpOGE(Magnitude, ConstantFP::get(X->getType(), 1.0));
  }
  case Instruction::Add:
  case Instruction::Sub:
    return B.CreateXor(X, I.getOperand(1));
  case Instruction::Mul:
    return B.CreateAnd(X, I.getOperand(1));
  case Instruction::URem:
  case Instruction::SRem:
    return ConstantInt::getFalse(I.getType());
  case Instruction::FCmp:
    return ConstantInt::getBool(I.getType(), cast<CmpInst>(I).getPredicate() ==
                                                 CmpInst::FCMP_TRUE);
  case Instruction::ICmp: {
    // As a signed number, true is -1 and so less than false.
    CmpInst::Predicate P = cast<CmpInst>(I).getPredicate();
    Value *Y = I.getOperand(1);
    if ((ICmpInst::isGT(P) || ICmpInst::isGE(P)) != ICmpInst::isSigned(P))
      std::swap(X, Y);
    Value *NotX = B.CreateNot(X);
    return CmpInst::isStrictPredicate(P) ? B.CreateAnd(NotX, Y)
                                         : B.CreateOr(NotX, Y);
  }
  default:
    break;
  }
  auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I);
  // The only divisor is true, the only shift count 0, and `abs` changes
  // nothing.
  if (!MinMax)
    return X;
  return MinMax->isMin() != MinMax->isSigned()
             ? B.CreateAnd(X, MinMax->getRHS())
             : B.CreateOr(X, MinMax->getRHS());
}

static Value *emitMatrixSelect(ShaderBuilder &B, SelectInst &Select) {
  Value *Result = PoisonValue::get(Select.getType());
  for (unsigned I = 0; I != Select.getType()->getArrayNumElements(); ++I) {
    Value *True = B.CreateExtractValue(Select.getTrueValue(), I);
    Value *False = B.CreateExtractValue(Select.getFalseValue(), I);
    Result = B.CreateInsertValue(
        Result, B.CreateSelect(Select.getCondition(), True, False), I);
  }
  return Result;
}

/// Replaces undefined values with zeros, since each use of one could see a
/// different value.
static Value *freeze(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  if (!C || C->getType()->isTargetExtTy())
    return V;
  if (isa<UndefValue>(C))
    return Constant::getNullValue(C->getType());
  return Constant::replaceUndefsWith(
      C, Constant::getNullValue(C->getType()->getScalarType()));
}

static void narrowSwitch(ShaderBuilder &B, SwitchInst &Switch) {
  Value *Old = Switch.getCondition();
  if (Old->getType()->getIntegerBitWidth() < WordBits) {
    Switch.setCondition(B.CreateZExt(Old, B.getInt32Ty()));
    for (auto &Case : Switch.cases())
      Case.setValue(B.getInt32(Case.getCaseValue()->getZExtValue()));
    return;
  }
  // Switch on the number of the case that matches.
  Value *Number = B.getInt32(Switch.getNumCases());
  for (auto &Case : Switch.cases()) {
    ConstantInt *Own = B.getInt32(Case.getCaseIndex());
    Number =
        B.CreateSelect(B.CreateICmpEQ(Old, Case.getCaseValue()), Own, Number);
    Case.setValue(Own);
  }
  Switch.setCondition(Number);
}

static void rewrite(Instruction &I) {
  ShaderBuilder B(&I);
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    narrowSwitch(B, *Switch);
  } else if (isa<ExtractElementInst, InsertElementInst>(I)) {
    Use &Index = I.getOperandUse(I.getNumOperands() - 1);
    Index = isa<Constant>(Index) ? B.getInt32(0)
                                 : B.CreateZExtOrTrunc(Index, B.getInt32Ty());
  } else if (auto *Select = dyn_cast<SelectInst>(&I)) {
    replace(I, emitMatrixSelect(B, *Select));
  } else if (isa<FreezeInst>(I)) {
    replace(I, freeze(I.getOperand(0)));
  } else {
    replace(I, emitBoolean(B, I));
  }
}

Expected<bool> legalize::legalizeInstructions(Module &M) {
  SmallVector<Instruction *, 8> Odd = findInstructions(M, isOddInstruction);
  for (Instruction *I : Odd)
    rewrite(*I);
  return !Odd.empty();
}

PreservedAnalyses LegalizeInstructionsPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  return runStep(legalizeInstructions, M);
}
