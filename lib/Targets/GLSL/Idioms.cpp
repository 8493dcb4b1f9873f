//===- Idioms.cpp - Finds what reads better as one operation --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A front end spells out what its source says in a word, such as Direct3D 9's
/// product. This finds those runs of instructions again.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// Whether \p V is \p Factor, but zero where \p Other is.
static bool matchGuarded(Value *V, Value *&Factor, Value *&Other) {
  return V->hasOneUse() &&
         match(V, m_Select(m_SpecificFCmp(CmpInst::FCMP_OEQ, m_Value(Other),
                                          m_Zero()),
                           m_Zero(), m_Value(Factor)));
}

static bool isMultiplyAdd(const Value *V) {
  return match(V, m_Intrinsic<Intrinsic::fmuladd>());
}

static bool isLegacyProduct(const ValueInfo &Info) {
  const auto *I = dyn_cast<Instruction>(Info.V);
  if (!I || (I->getOpcode() != Instruction::FMul && Info.Code != OpCode::Dot &&
             !isMultiplyAdd(I)))
    return false;
  Value *X = nullptr, *Y = nullptr, *OtherX = nullptr, *OtherY = nullptr;
  return matchGuarded(I->getOperand(0), X, OtherY) &&
         matchGuarded(I->getOperand(1), Y, OtherX) && X == OtherX &&
         Y == OtherY && I->hasAllowContract() &&
         I->getType()->getScalarType()->isFloatTy();
}

static void linkGuards(ValueTable &Values, const User &Product) {
  const auto IsLink = [&](const Value *V) {
    return Values.find(V)->Form == ValueInfo::Link;
  };
  for (const unsigned Side : {0, 1}) {
    const auto *Guard = cast<SelectInst>(Product.getOperand(Side));
    const auto *Test = cast<Instruction>(Guard->getCondition());
    Values.find(Guard)->Form = ValueInfo::Link;
    if (!all_of(Test->users(), IsLink))
      continue;
    Values.find(Test)->Form = ValueInfo::Link;
    if (ValueInfo *Factor = Values.find(Test->getOperand(0)))
      Factor->IsUsedAsOne = Test->hasOneUse() && Factor->V->hasNUses(2);
  }
}

static void findArrayLength(ValueTable &Values, const BufferTable &Buffers,
                            ValueInfo &Size) {
  if (!Size.V->hasOneUse())
    return;
  const Value *Bytes = Size.V;
  if (!Buffers.matchLength(Bytes->user_back()))
    Bytes = Bytes->user_back();
  if (!Bytes->hasOneUse() || Buffers.matchLength(Bytes->user_back()) != Size.V)
    return;
  Size.Form = Values.find(Bytes)->Form = ValueInfo::Link;
  Values.find(Bytes->user_back())->Idiom = ValueInfo::ArrayLength;
}

void glsl::findIdioms(ValueTable &Values, const BufferTable &Buffers) {
  for (ValueInfo &Info : Values) {
    if (Info.Code == OpCode::BufferSize) {
      findArrayLength(Values, Buffers, Info);
    } else if (isLegacyProduct(Info)) {
      Info.Idiom = ValueInfo::LegacyProduct;
      linkGuards(Values, *cast<User>(Info.V));
    }
  }
}

SmallVector<const Value *, 3> glsl::getIdiomOperands(const ValueInfo &Info) {
  const auto *I = cast<Instruction>(Info.V);
  if (Info.Idiom == ValueInfo::ArrayLength) {
    while (!isa<BufferSizeOp>(I))
      I = cast<Instruction>(I->getOperand(0));
    return {cast<BufferSizeOp>(I)->getBuffer()};
  }
  SmallVector<const Value *, 3> Operands = {
      cast<SelectInst>(I->getOperand(0))->getFalseValue(),
      cast<SelectInst>(I->getOperand(1))->getFalseValue()};
  if (isMultiplyAdd(I))
    Operands.push_back(I->getOperand(2));
  return Operands;
}

const Expr *FunctionWriter::buildIdiom(const ValueInfo &Info) {
  const SmallVector<const Value *, 3> Operands = getIdiomOperands(Info);
  const Expr *First = get(Operands[0]);
  if (Info.Idiom == ValueInfo::ArrayLength)
    return Buffers.getLastLength(Operands[0], First);
  const Expr *Product = C.callHelper(
      Info.Code == OpCode::Dot ? Helper::LegacyDot : Helper::LegacyMul,
      {First, get(Operands[1])});
  return isMultiplyAdd(Info.V)
             ? B.binary(glsl::Operator::Add, Product, get(Operands[2]))
             : Product;
}
