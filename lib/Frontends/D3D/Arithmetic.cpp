//===- Arithmetic.cpp - Arithmetic as Direct3D defines it -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds Direct3D's guarded arithmetic, and uses the ranges of the operands to
/// leave out guards.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/IR/Division.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;

constexpr unsigned WordBits = 32;
constexpr unsigned BytesPerWord = 4;

Value *d3d::createOr(ShaderBuilder &B, Value *X, Value *Y) {
  const auto *C = dyn_cast<ConstantInt>(Y);
  const bool IsDisjoint =
      C && C->getValue().isSubsetOf(ValueFacts().getInteger(X).Bits.Zero);
  return B.CreateOr(X, Y, "", IsDisjoint);
}

static Value *createAtMost(ShaderBuilder &B, Value *X, uint64_t Limit) {
  if (getUpperBound(X) <= Limit)
    return X;
  Constant *C = ConstantInt::get(X->getType(), Limit);
  return isa<Constant>(X) ? C : B.createMath(Intrinsic::umin, {X, C});
}

Value *d3d::createClampedIndex(ShaderBuilder &B, Value *Index, uint64_t Count) {
  return createAtMost(B, B.CreateSExtOrTrunc(Index, B.getInt32Ty()), Count - 1);
}

/// \p Count modulo the number of bits in its type.
static Value *createBitCount(ShaderBuilder &B, Value *Count) {
  const unsigned Bits = Count->getType()->getIntegerBitWidth();
  if (getUpperBound(Count) < Bits)
    return Count;
  return isPowerOf2_32(Bits) ? B.CreateAnd(Count, Bits - 1)
                             : createAtMost(B, Count, Bits - 1);
}

Value *d3d::createShift(ShaderBuilder &B, Instruction::BinaryOps Op, Value *X,
                        Value *Count) {
  return B.CreateBinOp(Op, X, createBitCount(B, Count));
}

Value *d3d::createDivision(ShaderBuilder &B, Instruction::BinaryOps Op,
                           Value *N, Value *D) {
  const bool Signed = isSignedDivision(Op);
  if (isSafeDivisor(Op, D))
    return B.CreateBinOp(Op, N, D);

  Type *Ty = N->getType();
  Constant *One = ConstantInt::get(Ty, 1);
  // A signed divisor is unsafe if it is 0 or -1.
  Value *Unsafe =
      Signed ? B.CreateICmpULE(B.CreateAdd(D, One), One) : B.CreateIsNull(D);
  Value *Result = B.CreateBinOp(Op, N, B.CreateSelect(Unsafe, One, D));
  if (Op == Instruction::SRem)
    return Result;
  Value *Instead = Signed ? B.CreateNeg(N) : Constant::getAllOnesValue(Ty);
  return B.CreateSelect(Unsafe, Instead, Result);
}

Value *d3d::createFloatToInt(ShaderBuilder &B, Value *X, Type *To,
                             bool Signed) {
  if (auto *C = dyn_cast<ConstantFP>(X)) {
    APSInt Result(To->getIntegerBitWidth(), !Signed);
    bool IsExact = false;
    C->getValue().convertToInteger(Result, APFloat::rmTowardZero, &IsExact);
    return B.getInt(Result);
  }
  return B.createSaturatingCast(X, To, Signed);
}

namespace {

/// A bit field that lies within its integer.
struct BitField {
  Value *Offset, *Width;

  BitField(ShaderBuilder &B, Value *RawWidth, Value *RawOffset)
      : Offset(createBitCount(B, RawOffset)),
        Width(createBitCount(B, RawWidth)) {
    const unsigned Bits = Width->getType()->getIntegerBitWidth();
    if (getUpperBound(Offset) + getUpperBound(Width) <= Bits)
      return;
    Value *Room = B.CreateSub(ConstantInt::get(Width->getType(), Bits), Offset);
    if (auto *C = dyn_cast<ConstantInt>(Room))
      Width = createAtMost(B, Width, C->getZExtValue());
    else
      Width = B.createMath(Intrinsic::umin, {Width, Room});
  }

  /// The field's bits, at the bottom.
  Value *createMask(ShaderBuilder &B) const {
    return B.CreateNot(
        B.CreateShl(Constant::getAllOnesValue(Width->getType()), Width));
  }
};

} // namespace

Value *d3d::createBitExtract(ShaderBuilder &B, bool Signed, Value *Width,
                             Value *Offset, Value *X) {
  const BitField F(B, Width, Offset);
  const bool Folds =
      isa<Constant>(X) && isa<Constant>(F.Offset) && isa<Constant>(F.Width);
  if (X->getType()->isIntegerTy(WordBits) && !Folds)
    return Signed ? B.createSBitExtract(X, F.Offset, F.Width)
                  : B.createUBitExtract(X, F.Offset, F.Width);
  Value *Mask = F.createMask(B);
  Value *Field = B.CreateAnd(B.CreateLShr(X, F.Offset), Mask);
  if (!Signed)
    return Field;
  Value *SignBit = B.CreateXor(Mask, B.CreateLShr(Mask, 1));
  return B.CreateSub(B.CreateXor(Field, SignBit), SignBit);
}

Value *d3d::createBitInsert(ShaderBuilder &B, Value *Width, Value *Offset,
                            Value *Field, Value *Base) {
  const BitField F(B, Width, Offset);
  if (Base->getType()->isIntegerTy(WordBits))
    return B.createBitInsert(Base, Field, F.Offset, F.Width);
  Value *Mask = B.CreateShl(F.createMask(B), F.Offset);
  Value *Changes = B.CreateXor(B.CreateShl(Field, F.Offset), Base);
  return B.CreateXor(B.CreateAnd(Changes, Mask), Base);
}

static std::pair<Value *, Value *> createWords(ShaderBuilder &B, Value *X) {
  Value *Words = B.CreateBitCast(X, FixedVectorType::get(B.getInt32Ty(), 2));
  Value *Low = B.createComponent(Words, 0);
  return {Low, B.createComponent(Words, 1)};
}

Value *d3d::createFirstBitLow(ShaderBuilder &B, Value *X) {
  if (X->getType()->getIntegerBitWidth() <= WordBits)
    return B.createFindLSB(B.CreateZExt(X, B.getInt32Ty()));
  const auto [Low, High] = createWords(B, X);
  Value *InLow = B.createFindLSB(Low);
  // The `or` adds 32 to a bit's number, and leaves -1 alone.
  Value *InHigh = B.CreateOr(B.createFindLSB(High), WordBits);
  return B.createMath(Intrinsic::umin, {InLow, InHigh});
}

Value *d3d::createFirstBitHigh(ShaderBuilder &B, Value *X, bool Signed) {
  const unsigned Bits = X->getType()->getIntegerBitWidth();
  Value *FromBottom = nullptr;
  if (Bits <= WordBits) {
    X = B.CreateIntCast(X, B.getInt32Ty(), Signed);
    FromBottom = Signed ? B.createFindSMSB(X) : B.createFindUMSB(X);
  } else {
    if (Signed)
      X = B.CreateXor(X, B.CreateAShr(X, Bits - 1));
    const auto [Low, High] = createWords(B, X);
    Value *InLow = B.createFindUMSB(Low);
    Value *InHigh = B.CreateOr(B.createFindUMSB(High), WordBits);
    FromBottom = B.createMath(Intrinsic::smax, {InLow, InHigh});
  }
  Value *None = B.getInt32(~0U);
  Value *IsNone = B.CreateICmpEQ(FromBottom, None);
  return B.CreateSelect(IsNone, None,
                        B.CreateSub(B.getInt32(Bits - 1), FromBottom));
}

Value *d3d::createFloatToHalf(ShaderBuilder &B, Value *X) {
  if (auto *C = dyn_cast<ConstantFP>(X)) {
    APFloat Half = C->getValue();
    bool LosesInfo = false;
    Half.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &LosesInfo);
    return B.getInt(Half.bitcastToAPInt().zext(WordBits));
  }
  Value *Rounded = B.createPackHalf2x16(B.createVector({X, B.getFloat(0)}));
  if (auto *Widened = dyn_cast<FPExtInst>(X);
      Widened && Widened->getSrcTy()->isHalfTy())
    return Rounded;
  // The device may round in either direction. If it rounded away from zero,
  // step back to the previous half, which also undoes an overflow to infinity.
  Value *Back = B.createMath(Intrinsic::fabs, createHalfToFloat(B, Rounded));
  Value *Grew = B.CreateFCmpOGT(Back, B.createMath(Intrinsic::fabs, X));
  return B.CreateSub(Rounded, B.CreateZExt(Grew, B.getInt32Ty()));
}

Value *d3d::createHalfToFloat(ShaderBuilder &B, Value *X) {
  constexpr unsigned HalfBits = 16;
  // The upper half needs no shift.
  if (auto *Shift = dyn_cast<LShrOperator>(X);
      Shift && Shift->getOperand(1) == B.getIndex(HalfBits))
    return B.createComponent(B.createUnpackHalf2x16(Shift->getOperand(0)), 1);
  return B.createComponent(B.createUnpackHalf2x16(X), 0);
}

Value *d3d::createByte(ShaderBuilder &B, Value *X, unsigned Index,
                       bool Signed) {
  return createBitExtract(B, Signed, B.getIndex(CHAR_BIT),
                          B.getIndex(Index * CHAR_BIT), X);
}

Value *d3d::createMaskedSad(ShaderBuilder &B, Value *Reference, Value *Source,
                            Value *Sum) {
  for (unsigned I = 0; I != BytesPerWord; ++I) {
    Value *R = createByte(B, Reference, I, /*Signed=*/false);
    Value *S = createByte(B, Source, I, /*Signed=*/false);
    Value *Distance =
        B.createMath(Intrinsic::abs, {B.CreateSub(R, S), B.getFalse()});
    Value *IsMasked = B.CreateIsNull(R);
    Sum = B.CreateAdd(Sum, B.CreateSelect(IsMasked, B.getIndex(0), Distance));
  }
  return Sum;
}

Value *d3d::createDot(ShaderBuilder &B, ArrayRef<Value *> X,
                      ArrayRef<Value *> Y) {
  Value *Left = B.createVector(X);
  return B.createDot(Left, X == Y ? Left : B.createVector(Y));
}

Value *d3d::createReinterpret(ShaderBuilder &B, Value *V, Type *To,
                              bool Signed) {
  Type *From = V->getType();
  if (From == To)
    return V;
  if (From->isFloatingPointTy() && To->isFloatingPointTy())
    return B.CreateFPCast(V, To);
  if (From->isFloatingPointTy())
    V = B.CreateBitCast(B.CreateFPCast(V, B.getFloatTy()), B.getInt32Ty());
  if (To->isIntegerTy(1))
    return B.CreateIsNotNull(V);
  Signed |= From->isIntegerTy(1);
  if (To->isIntegerTy())
    return B.CreateIntCast(V, To, Signed);
  V = B.CreateIntCast(V, B.getInt32Ty(), Signed);
  return B.CreateFPCast(B.CreateBitCast(V, B.getFloatTy()), To);
}
