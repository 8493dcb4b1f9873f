//===- SoftFloat.cpp - Float arithmetic in integers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements double arithmetic with integers. Each operation unpacks its
/// operands, computes a result with a few more bits than a double has, and
/// rounds that once. The lowest of those bits is sticky: it is set if any bit
/// below it would be.
///
//===----------------------------------------------------------------------===//

#include "SoftFloat.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

struct Format {
  explicit constexpr Format(unsigned Bits)
      : FractionBits(Bits == 64 ? 52 : 23), Bias(Bits == 64 ? 1023 : 127) {}

  /// The exponent field of infinities and NaNs.
  constexpr unsigned getTop() const { return 2 * Bias + 1; }
  constexpr uint64_t getInfinity() const {
    return uint64_t(getTop()) << FractionBits;
  }

  unsigned FractionBits, Bias;
};

} // namespace

static constexpr Format Double(64);
/// No sum of exponents comes near this.
static constexpr int FarExponent = 1 << 14;

static unsigned getBits(const Value *V) {
  return V->getType()->getIntegerBitWidth();
}

Value *SoftFloat::isNaN(Value *X) {
  return B.CreateICmpUGT(abs(X), B.getInt64(Double.getInfinity()));
}

/// Zero counts as 1.
Value *SoftFloat::countLeadingZeros(Value *V) {
  return B.CreateTrunc(
      B.createMath(Intrinsic::ctlz, {B.CreateOr(V, 1), B.getTrue()}),
      B.getInt32Ty());
}

/// A count past the width moves all but one bit out.
Value *SoftFloat::shift(Instruction::BinaryOps Op, Value *V, Value *Count) {
  Count = B.createMath(Intrinsic::umin, {Count, B.getIndex(getBits(V) - 1)});
  return B.CreateBinOp(Op, V, B.CreateZExt(Count, V->getType()));
}

Value *SoftFloat::shiftSticky(Value *V, Value *Count) {
  Value *Kept = shift(Instruction::LShr, V, Count);
  Value *Loses = B.CreateICmpNE(shift(Instruction::Shl, Kept, Count), V);
  return B.CreateOr(Kept, B.CreateZExt(Loses, V->getType()));
}

SoftFloat::Number SoftFloat::unpack(Value *X) {
  const Format F(getBits(X));
  const uint64_t One = uint64_t(1) << F.FractionBits;
  Value *Field = B.CreateAnd(
      B.CreateTrunc(B.CreateLShr(X, F.FractionBits), B.getInt32Ty()),
      F.getTop());
  Value *Fraction = B.CreateZExt(B.CreateAnd(X, One - 1), B.getInt64Ty());
  Value *IsSpecial = B.CreateICmpEQ(Field, B.getIndex(F.getTop()));
  return {B.CreateIsNeg(X),
          B.CreateSub(B.createMath(Intrinsic::umax, {Field, B.getIndex(1)}),
                      B.getIndex(F.Bias + F.FractionBits)),
          B.CreateSelect(B.CreateIsNull(Field), Fraction,
                         B.CreateOr(Fraction, One)),
          B.CreateAnd(IsSpecial, B.CreateIsNull(Fraction)),
          B.CreateAnd(IsSpecial, B.CreateIsNotNull(Fraction))};
}

/// Gives a denormal all its digits too, and zero an exponent below all others.
SoftFloat::Number SoftFloat::unpackNormalized(Value *X) {
  Number N = unpack(X);
  Value *Count = B.CreateSub(countLeadingZeros(N.Digits),
                             B.getIndex(63 - Format(getBits(X)).FractionBits));
  N.Exponent =
      B.CreateSelect(B.CreateIsNull(N.Digits), B.getInt32(-FarExponent),
                     B.CreateSub(N.Exponent, Count));
  N.Digits = shift(Instruction::Shl, N.Digits, Count);
  return N;
}

Value *SoftFloat::pack(Number N, unsigned Bits) {
  const Format F(Bits);
  const unsigned Width = getBits(N.Digits);
  Value *Zeros = countLeadingZeros(N.Digits);
  Value *Digits = shift(Instruction::Shl, N.Digits, Zeros);
  if (Width > 64)
    Digits = B.CreateTrunc(shiftSticky(Digits, B.getIndex(Width - 64)),
                           B.getInt64Ty());
  // The field less one, since the leading digit adds that.
  Value *Field = B.CreateAdd(B.CreateSub(N.Exponent, Zeros),
                             B.getIndex(Width - 2 + F.Bias));
  Value *Normal = B.createMath(Intrinsic::smax, {Field, B.getIndex(0)});
  Digits = shiftSticky(Digits, B.CreateSub(Normal, Field));
  Field = B.createMath(Intrinsic::umin, {Normal, B.getIndex(F.getTop() - 1)});

  Value *Kept = B.CreateLShr(Digits, 63 - F.FractionBits);
  Value *Rest = B.CreateShl(Digits, F.FractionBits + 1);
  Value *Up = B.CreateICmpUGT(B.CreateOr(Rest, B.CreateAnd(Kept, 1)),
                              B.getInt64(SignBit));
  Value *Size =
      B.CreateShl(B.CreateZExt(Field, B.getInt64Ty()), F.FractionBits);
  Size = B.CreateAdd(B.CreateAdd(Size, Kept), B.CreateZExt(Up, B.getInt64Ty()));
  Value *Infinity = B.getInt64(F.getInfinity());
  Size = B.CreateSelect(B.CreateIsNull(N.Digits), B.getInt64(0),
                        B.createMath(Intrinsic::umin, {Size, Infinity}));
  if (N.IsInfinite)
    Size = B.CreateSelect(N.IsInfinite, Infinity, Size);
  Value *Result = B.CreateOr(
      Size, B.CreateShl(B.CreateZExt(N.Negative, B.getInt64Ty()), Bits - 1));
  if (N.IsNaN)
    Result = B.CreateSelect(
        N.IsNaN, B.getInt64(F.getInfinity() | F.getInfinity() >> 1), Result);
  return B.CreateTrunc(Result, B.getIntNTy(Bits));
}

/// The digits of both have one width, with the top bit clear and at least three
/// low bits clear.
SoftFloat::Number SoftFloat::add(Number X, Number Y) {
  Value *Subtracts = B.CreateXor(X.Negative, Y.Negative);
  Value *IsFirst = B.CreateICmpSGE(X.Exponent, Y.Exponent);
  Value *Exponent = B.CreateSelect(IsFirst, X.Exponent, Y.Exponent);
  Value *Distance =
      B.CreateSub(Exponent, B.CreateSelect(IsFirst, Y.Exponent, X.Exponent));
  Value *Large = B.CreateSelect(IsFirst, X.Digits, Y.Digits);
  Value *Small =
      shiftSticky(B.CreateSelect(IsFirst, Y.Digits, X.Digits), Distance);
  Value *Sum =
      B.CreateAdd(Large, B.CreateSelect(Subtracts, B.CreateNeg(Small), Small));
  Value *Flips = B.CreateAnd(Subtracts, B.CreateIsNeg(Sum));
  Value *Negative = B.CreateSelect(
      B.CreateIsNull(Sum), B.CreateAnd(X.Negative, Y.Negative),
      B.CreateXor(B.CreateSelect(IsFirst, X.Negative, Y.Negative), Flips));
  Negative = B.CreateSelect(Y.IsInfinite, Y.Negative, Negative);
  Value *Cancels = B.CreateAnd({Subtracts, X.IsInfinite, Y.IsInfinite});
  return {B.CreateSelect(X.IsInfinite, X.Negative, Negative), Exponent,
          B.CreateSelect(Flips, B.CreateNeg(Sum), Sum),
          B.CreateOr(X.IsInfinite, Y.IsInfinite),
          B.CreateOr({X.IsNaN, Y.IsNaN, Cancels})};
}

/// Moves \p N's digits up by \p Count, in \p Width bits.
template <typename NumberT>
static NumberT widen(ShaderBuilder &B, NumberT N, unsigned Width,
                     unsigned Count) {
  N.Digits = B.CreateShl(B.CreateZExt(N.Digits, B.getIntNTy(Width)), Count);
  N.Exponent = B.CreateSub(N.Exponent, B.getIndex(Count));
  return N;
}

Value *SoftFloat::add(Value *X, Value *Y) {
  constexpr unsigned Spare = 10;
  const Number First = widen(B, unpack(X), 64, Spare);
  return pack(add(First, widen(B, unpack(Y), 64, Spare)));
}

/// The exact product, in \p Width bits.
SoftFloat::Number SoftFloat::multiply(const Number &X, const Number &Y,
                                      unsigned Width) {
  Type *Wide = B.getIntNTy(Width);
  Value *Digits = B.CreateZExt(X.Digits, Wide);
  Digits = B.CreateMul(Digits, B.CreateZExt(Y.Digits, Wide));
  Value *IsInfinite = B.CreateOr(X.IsInfinite, Y.IsInfinite);
  Value *IsInvalid = B.CreateAnd(IsInfinite, B.CreateIsNull(Digits));
  return {B.CreateXor(X.Negative, Y.Negative),
          B.CreateAdd(X.Exponent, Y.Exponent), Digits, IsInfinite,
          B.CreateOr({X.IsNaN, Y.IsNaN, IsInvalid})};
}

Value *SoftFloat::multiply(Value *X, Value *Y) {
  const Number First = unpack(X);
  return pack(multiply(First, unpack(Y), 128));
}

Value *SoftFloat::multiplyAdd(Value *X, Value *Y, Value *Z) {
  const unsigned Bits = getBits(X), Width = 2 * Bits;
  const unsigned Digits = Format(Bits).FractionBits + 1, Top = Width - 1;
  const Number First = unpackNormalized(X);
  const Number Product = widen(B, multiply(First, unpackNormalized(Y), Width),
                               Width, Top - 2 * Digits);
  return pack(add(Product, widen(B, unpackNormalized(Z), Width, Top - Digits)),
              Bits);
}

Value *SoftFloat::divide(Value *X, Value *Y) {
  constexpr unsigned Steps = 5, StepBits = 11;
  const Number N = unpackNormalized(X), D = unpackNormalized(Y);
  Value *ByZero = B.CreateIsNull(D.Digits);
  Value *Divisor = B.CreateSelect(ByZero, B.getInt64(1), D.Digits);
  Value *Quotient = B.getInt64(0), *Rest = N.Digits;
  for (unsigned Step = 0; Step != Steps; ++Step) {
    Rest = B.CreateShl(Rest, StepBits);
    Value *Part = B.CreateUDiv(Rest, Divisor);
    Rest = B.CreateSub(Rest, B.CreateMul(Part, Divisor));
    Quotient = B.CreateAdd(B.CreateShl(Quotient, StepBits), Part);
  }
  Value *Sticky = B.CreateZExt(B.CreateIsNotNull(Rest), B.getInt64Ty());
  Quotient = B.CreateOr(B.CreateShl(Quotient, 1), Sticky);
  Value *Zeros = B.CreateAnd(ByZero, B.CreateIsNull(N.Digits));
  Value *Infinities = B.CreateAnd(N.IsInfinite, D.IsInfinite);
  return pack({B.CreateXor(N.Negative, D.Negative),
               B.CreateSub(B.CreateSub(N.Exponent, D.Exponent),
                           B.getIndex(Steps * StepBits + 1)),
               B.CreateSelect(D.IsInfinite, B.getInt64(0), Quotient),
               B.CreateOr(N.IsInfinite, ByZero),
               B.CreateOr({N.IsNaN, D.IsNaN, Zeros, Infinities})});
}

/// Finds one bit of the root from each two of the operand.
Value *SoftFloat::sqrt(Value *X) {
  constexpr unsigned Pairs = 27, ExtraPairs = 28;
  Number N = unpackNormalized(X);
  Value *Digits = shift(Instruction::Shl, N.Digits, B.CreateAnd(N.Exponent, 1));
  Value *Root = B.getInt64(0), *Rest = B.getInt64(0);
  for (unsigned Step = 0; Step != Pairs + ExtraPairs; ++Step) {
    Rest = B.CreateShl(Rest, 2);
    if (Step < Pairs)
      Rest = B.CreateOr(
          Rest,
          B.CreateAnd(B.CreateLShr(Digits, uint64_t(Pairs - 1 - Step) * 2), 3));
    Value *Less = B.CreateSub(Rest, B.CreateOr(B.CreateShl(Root, 2), 1));
    Value *Fits = B.CreateIsNotNeg(Less);
    Rest = B.CreateSelect(Fits, Less, Rest);
    Root = B.CreateOr(B.CreateShl(Root, 1), B.CreateZExt(Fits, B.getInt64Ty()));
  }
  N.IsNaN =
      B.CreateOr(N.IsNaN, B.CreateAnd(N.Negative, B.CreateIsNotNull(Digits)));
  N.Exponent =
      B.CreateSub(B.CreateAShr(N.Exponent, 1), B.getIndex(ExtraPairs + 1));
  Value *Sticky = B.CreateZExt(B.CreateIsNotNull(Rest), B.getInt64Ty());
  N.Digits = B.CreateOr(B.CreateShl(Root, 1), Sticky);
  return pack(N);
}

Value *SoftFloat::scale(Value *X, Value *Exponent) {
  Number N = unpack(X);
  N.Exponent =
      B.CreateAdd(N.Exponent, B.createSClamp(Exponent, B.getInt32(-FarExponent),
                                             B.getInt32(FarExponent)));
  return pack(N);
}

Value *SoftFloat::compare(CmpInst::Predicate Test, Value *X, Value *Y) {
  // A predicate is a mask of outcomes.
  static constexpr CmpInst::Predicate ByOutcomes[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_NE};
  const auto GetKey = [&](Value *V) {
    Value *Size = abs(V), *Negation = B.CreateNeg(Size);
    return B.CreateSelect(B.CreateIsNeg(V), Negation, Size);
  };
  const unsigned Outcomes = Test & CmpInst::FCMP_ORD;
  Value *Ordered = B.getInt1(Outcomes);
  if (Outcomes && Outcomes != CmpInst::FCMP_ORD) {
    Value *First = GetKey(X);
    Ordered = B.CreateICmp(ByOutcomes[Outcomes - 1], First, GetKey(Y));
  }
  Value *Unordered = isNaN(X);
  Unordered = B.CreateOr(Unordered, isNaN(Y));
  return Test & CmpInst::FCMP_UNO
             ? B.CreateOr(Ordered, Unordered)
             : B.CreateAnd(Ordered, B.CreateNot(Unordered));
}

Value *SoftFloat::choose(bool Greater, Value *X, Value *Y) {
  // This order has -0 below 0.
  const auto GetKey = [&](Value *V) {
    return B.CreateXor(V, abs(B.CreateAShr(V, 63)));
  };
  Value *First = GetKey(X);
  Value *Wins = B.CreateICmp(Greater ? CmpInst::ICMP_SGT : CmpInst::ICMP_SLT,
                             First, GetKey(Y));
  Wins = B.CreateAnd(Wins, B.CreateNot(isNaN(X)));
  return B.CreateSelect(B.CreateOr(Wins, isNaN(Y)), X, Y);
}

Value *SoftFloat::roundToWhole(Intrinsic::ID Mode, Value *X) {
  Value *Size = abs(X);
  Value *IsSmall = B.CreateICmpULT(Size, getConstant(1));
  Value *Field =
      B.CreateTrunc(B.CreateLShr(Size, Double.FractionBits), B.getInt32Ty());
  Value *Mask =
      shift(Instruction::LShr,
            B.getInt64(maskTrailingOnes<uint64_t>(Double.FractionBits)),
            B.CreateSub(Field, B.getIndex(Double.Bias)));
  Value *Fraction = B.CreateSelect(IsSmall, Size, B.CreateAnd(X, Mask));
  Value *Cut = B.CreateXor(X, Fraction);
  if (Mode == Intrinsic::trunc)
    return Cut;
  Value *Unit = B.CreateAdd(Mask, B.getInt64(1));
  Value *Away = B.CreateIsNotNull(Fraction);
  if (Mode == Intrinsic::roundeven) {
    Value *IsOdd =
        B.CreateZExt(B.CreateIsNotNull(B.CreateAnd(Cut, Unit)), B.getInt64Ty());
    Value *Half =
        B.CreateSelect(IsSmall, getConstant(0.5), B.CreateLShr(Unit, 1));
    Away =
        B.CreateAnd(Away, B.CreateICmpUGT(B.CreateAdd(Fraction, IsOdd), Half));
  } else {
    Away = B.CreateAnd(Away, Mode == Intrinsic::floor ? B.CreateIsNeg(X)
                                                      : B.CreateIsNotNeg(X));
  }
  Value *Next = B.CreateAdd(Cut, B.CreateSelect(IsSmall, getConstant(1), Unit));
  return B.CreateSelect(Away, Next, Cut);
}

Value *SoftFloat::convert(Value *X, unsigned ToBits) {
  return pack(unpack(X), ToBits);
}

Value *SoftFloat::fromInteger(Value *N, bool IsSigned, unsigned ToBits) {
  N = B.CreateIntCast(N, B.getInt64Ty(), IsSigned);
  if (!IsSigned)
    return pack({B.getFalse(), B.getIndex(0), N}, ToBits);
  Value *Negative = B.CreateIsNeg(N);
  return pack(
      {Negative, B.getIndex(0), B.CreateSelect(Negative, B.CreateNeg(N), N)},
      ToBits);
}

Value *SoftFloat::toInteger(Value *X) {
  const Number N = unpack(X);
  Value *Up = shift(Instruction::Shl, N.Digits, N.Exponent);
  Value *Down = shift(Instruction::LShr, N.Digits, B.CreateNeg(N.Exponent));
  Value *Size = B.CreateSelect(B.CreateIsNeg(N.Exponent), Down, Up);
  return B.CreateSelect(N.Negative, B.CreateNeg(Size), Size);
}
