//===- Arithmetic.cpp - Pieces of arithmetic ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the bit fields, comparisons and conversions that the lowerings of
/// several Maxwell instructions share.
///
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

Value *maxwell::extractBits(ShaderBuilder &B, Value *V, unsigned First,
                            unsigned Count, bool Signed) {
  if (Count == 0)
    return B.getIndex(0);
  if (First + Count == 32)
    return Signed ? B.CreateAShr(V, First) : B.CreateLShr(V, First);
  if (auto *Known = dyn_cast<ConstantInt>(V)) {
    APInt Bits = Known->getValue().extractBits(Count, First);
    return B.getInt(Signed ? Bits.sext(32) : Bits.zext(32));
  }
  if (Signed)
    return B.createSBitExtract(V, B.getIndex(First), B.getIndex(Count));
  if (First == 0)
    return B.CreateAnd(V, maskTrailingOnes<uint32_t>(Count));
  return B.createUBitExtract(V, B.getIndex(First), B.getIndex(Count));
}

Value *maxwell::insertBits(ShaderBuilder &B, Value *Into, Value *Bits,
                           unsigned First, unsigned Count) {
  if (Count == 0 || Count == 32)
    return Count ? Bits : Into;
  if (!isa<Constant>(Bits) && !match(Into, m_Zero()))
    return B.createBitInsert(Into, Bits, B.getIndex(First), B.getIndex(Count));
  uint32_t Mask = maskTrailingOnes<uint32_t>(Count) << First;
  Value *Kept = B.CreateAnd(Into, ~Mask);
  Value *Moved = B.CreateShl(Bits, First);
  return B.CreateOr(Kept,
                    First + Count == 32 ? Moved : B.CreateAnd(Moved, Mask));
}

Value *maxwell::createMinMax(ShaderBuilder &B, Value *X, Value *Y, bool Max,
                             bool Signed) {
  Intrinsic::ID ID = Signed ? (Max ? Intrinsic::smax : Intrinsic::smin)
                            : (Max ? Intrinsic::umax : Intrinsic::umin);
  if (!isa<Constant>(X) || !isa<Constant>(Y))
    return B.createMath(ID, {X, Y});
  Value *First = B.CreateICmp(MinMaxIntrinsic::getPredicate(ID), X, Y);
  return B.CreateSelect(First, X, Y);
}

Value *maxwell::saturateInteger(ShaderBuilder &B, Value *V, bool Signed,
                                unsigned Bits, bool ToSigned) {
  unsigned Width = V->getType()->getIntegerBitWidth();
  if (Signed && (!ToSigned || Bits < Width)) {
    int64_t Least = ToSigned ? minIntN(Bits) : 0;
    V = createMinMax(B, V, ConstantInt::getSigned(V->getType(), Least),
                     /*Max=*/true, Signed);
  }
  if (Bits - ToSigned >= Width - Signed)
    return V;
  return createMinMax(B, V,
                      ConstantInt::get(V->getType(), maxUIntN(Bits - ToSigned)),
                      /*Max=*/false, Signed);
}

Value *maxwell::compareIntegers(ShaderBuilder &B, IntTest Test, bool Signed,
                                Value *X, Value *Y) {
  if (Test == IntTest::F || Test == IntTest::T)
    return B.getInt1(Test == IntTest::T);
  static constexpr CmpInst::Predicate Predicates[] = {
      CmpInst::ICMP_ULT, CmpInst::ICMP_EQ, CmpInst::ICMP_ULE,
      CmpInst::ICMP_UGT, CmpInst::ICMP_NE, CmpInst::ICMP_UGE};
  CmpInst::Predicate P = Predicates[unsigned(Test) - unsigned(IntTest::LT)];
  if (Signed)
    P = ICmpInst::getSignedPredicate(P);
  // The folder looks for a constant on the right.
  if (isa<Constant>(X))
    return B.CreateICmp(CmpInst::getSwappedPredicate(P), Y, X);
  return B.CreateICmp(P, X, Y);
}

Value *maxwell::compareFloats(ShaderBuilder &B, Condition Test, Value *X,
                              Value *Y) {
  if (Test == Condition::F || Test == Condition::T)
    return B.getInt1(Test == Condition::T);
  // LLVM's predicates have a bit for each outcome too, in another order.
  auto Map = [&](Condition Outcome, CmpInst::Predicate P) {
    return unsigned(Test) & unsigned(Outcome) ? unsigned(P) : 0;
  };
  unsigned P = Map(Condition::LT, CmpInst::FCMP_OLT) |
               Map(Condition::EQ, CmpInst::FCMP_OEQ) |
               Map(Condition::GT, CmpInst::FCMP_OGT) |
               Map(Condition::NaN, CmpInst::FCMP_UNO);
  return B.CreateFCmp(CmpInst::Predicate(P), X, Y);
}

Value *maxwell::combine(ShaderBuilder &B, Logic How, Value *X, Value *Y) {
  switch (How) {
  case Logic::And:
    return B.CreateAnd(X, Y);
  case Logic::Or:
    return B.CreateOr(X, Y);
  case Logic::Xor:
    return B.CreateXor(X, Y);
  case Logic::PassB:
    break;
  }
  return Y;
}

Value *maxwell::unpackHalf(ShaderBuilder &B, Value *Word, unsigned Index) {
  return B.createComponent(B.createUnpackHalf2x16(Word), Index);
}

Value *maxwell::packHalves(ShaderBuilder &B, Value *Low, Value *High) {
  return B.createPackHalf2x16(
      B.createVector({Low, High ? High : B.getFloat(0)}));
}

Value *maxwell::getWordPointer(ShaderBuilder &B, GlobalVariable *Words,
                               Value *Offset) {
  Type *Array = Words->getValueType();
  // A sum that wraps, such as -4 + 8, must still do so once it counts words.
  Value *Index = B.CreateLShr(Offset, 2);
  return B.CreateGEP(Array, Words, {B.getIndex(0), Index});
}
