//===- Rounding.cpp - Directed rounding -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates directed rounding: computes the nearest result and the sign of its
/// error, and steps to the neighbouring float if the mode requires. Every
/// operation here must be precise. Even so, drivers cancel a conversion against
/// its inverse, so the bits that a conversion would lose are cleared with
/// integer operations.
///
//===----------------------------------------------------------------------===//

#include "Rounding.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// Whether a rounded result is below or above the exact one.
struct Side {
  Value *Below, *Above;
};

/// An exact value, as the nearest double plus a remainder.
struct Split {
  Value *Nearest, *Rest;
};

} // namespace

/// \p Error is the exact result less the rounded one.
static Side getSide(ShaderBuilder &B, Value *Error) {
  Value *Zero = ConstantFP::getZero(Error->getType());
  return {B.CreateFCmpOGT(Error, Zero), B.CreateFCmpOLT(Error, Zero)};
}

/// What to add to the bits of a rounded result: -1, 0 or 1. Neighbouring floats
/// of one sign have neighbouring bits, with infinity after the largest.
static Value *getStep(ShaderBuilder &B, Rounding Mode, Value *Negative, Side S,
                      Type *T) {
  Value *Less = Constant::getAllOnesValue(T), *More = ConstantInt::get(T, 1);
  Value *None = Constant::getNullValue(T);
  if (Mode == Rounding::Zero)
    return B.CreateSelect(B.CreateSelect(Negative, S.Below, S.Above), Less,
                          None);
  if (Mode == Rounding::Up)
    return B.CreateSelect(S.Below, B.CreateSelect(Negative, Less, More), None);
  return B.CreateSelect(S.Above, B.CreateSelect(Negative, More, Less), None);
}

static Value *correct(ShaderBuilder &B, Rounding Mode, Value *Nearest, Side S) {
  Type *T = B.getIntNTy(Nearest->getType()->getPrimitiveSizeInBits());
  Value *Bits = B.CreateBitCast(Nearest, T);
  Value *Step = getStep(B, Mode, B.CreateIsNeg(Bits), S, T);
  return B.CreateBitCast(B.CreateAdd(Bits, Step), Nearest->getType());
}

/// Knuth's two-sum.
static Split addExactly(ShaderBuilder &B, Value *X, Value *Y) {
  Value *Sum = B.CreateFAdd(X, Y);
  Value *FromY = B.CreateFSub(Sum, X);
  Value *RestOfX = B.CreateFSub(X, B.CreateFSub(Sum, FromY));
  return {Sum, B.CreateFAdd(RestOfX, B.CreateFSub(Y, FromY))};
}

/// The error of a fused multiply-add, after Boldo and Muller.
static Split mulAddExactly(ShaderBuilder &B, Value *X, Value *Y, Value *Z) {
  Value *Product = B.CreateFMul(X, Y);
  Value *Rest = B.createMath(Intrinsic::fma, {X, Y, B.CreateFNeg(Product)});
  if (!Z)
    return {Product, Rest};
  Value *Fused = B.createMath(Intrinsic::fma, {X, Y, Z});
  Split Low = addExactly(B, Z, Rest);
  Split High = addExactly(B, Product, Low.Nearest);
  Value *Error = B.CreateFAdd(B.CreateFSub(High.Nearest, Fused), High.Rest);
  return {Fused, B.CreateFAdd(Error, Low.Rest)};
}

static Value *isFinite(ShaderBuilder &B, Value *V) {
  return B.CreateFCmpOLT(B.createMath(Intrinsic::fabs, V),
                         ConstantFP::getInfinity(V->getType()));
}

static Value *roundDoubles(ShaderBuilder &B, Rounding Mode, Value *X, Value *Y,
                           Value *Z) {
  auto [Nearest, Rest] = mulAddExactly(B, X, Y, Z);
  Value *Overflows = B.CreateNot(isFinite(B, Nearest));
  for (Value *V : {X, Y, Z})
    if (V)
      Overflows = B.CreateAnd(Overflows, isFinite(B, V));
  Rest = B.CreateSelect(Overflows, B.CreateFNeg(Nearest), Rest);
  return correct(B, Mode, Nearest, getSide(B, Rest));
}

/// Dekker's sum, whose last subtraction is a comparison here, so that it cannot
/// underflow.
static Value *roundSum(ShaderBuilder &B, Rounding Mode, Value *X, Value *Y) {
  Value *Sum = B.CreateFAdd(X, Y);
  Value *IsLarger = B.CreateFCmpOGT(B.createMath(Intrinsic::fabs, X),
                                    B.createMath(Intrinsic::fabs, Y));
  Value *Small = B.CreateSelect(IsLarger, Y, X);
  Value *Taken = B.CreateFSub(Sum, B.CreateSelect(IsLarger, X, Y));
  // A zero is exact, or was flushed.
  Taken = B.CreateSelect(
      B.CreateFCmpOEQ(Sum, ConstantFP::getZero(Sum->getType())), Small, Taken);
  return correct(
      B, Mode, Sum,
      {B.CreateFCmpOGT(Small, Taken), B.CreateFCmpOLT(Small, Taken)});
}

/// A fused multiply-add gives the error of a product of floats, unless that
/// underflows. So a tiny product is done again with larger factors.
static Value *roundProduct(ShaderBuilder &B, Rounding Mode, Value *X, Value *Y,
                           bool Flushes) {
  Value *Product = B.CreateFMul(X, Y);
  Value *IsTiny = B.CreateFCmpOLT(B.createMath(Intrinsic::fabs, Product),
                                  B.getFloat(Flushes ? 0x1p-78f : 0x1p-100f));
  Value *Scale = B.CreateSelect(IsTiny, B.getFloat(0x1p75f), B.getFloat(1));
  Value *Scaled = B.CreateFMul(B.CreateFMul(Product, Scale), Scale);
  X = B.CreateFMul(X, Scale);
  Y = B.CreateFMul(Y, Scale);
  Value *Error = B.createMath(Intrinsic::fma, {X, Y, B.CreateFNeg(Scaled)});
  Value *Result = correct(B, Mode, Product, getSide(B, Error));
  if (!Flushes || Mode == Rounding::Zero)
    return Result;
  return B.CreateSelect(B.CreateFCmpOEQ(Product, B.getFloat(0)), Product,
                        Result);
}

/// \p V without the bits of its fraction that a float lacks.
static Value *cutToFloat(ShaderBuilder &B, Value *V) {
  constexpr unsigned ExtraBits = 29;
  Value *Words = B.CreateBitCast(V, withWidth(B.getInt32Ty(), 2));
  Value *Low = B.CreateAnd(B.createComponent(Words, 0), ~0u << ExtraBits);
  Value *Cut = B.CreateBitCast(B.CreateInsertElement(Words, Low, B.getIndex(0)),
                               V->getType());
  return B.CreateSelect(B.CreateFCmpUNO(V, V), V, Cut);
}

static Value *narrow(ShaderBuilder &B, Rounding Mode, Split Exact) {
  if (Mode == Rounding::Nearest)
    return B.CreateFPTrunc(Exact.Nearest, B.getFloatTy());
  Value *Cut = cutToFloat(B, Exact.Nearest);
  Value *Near = B.CreateFPTrunc(Cut, B.getFloatTy());
  Value *Error = B.CreateFSub(Exact.Nearest, Cut);
  if (Exact.Rest)
    Error = B.CreateFAdd(Error, Exact.Rest);
  // The conversion itself rounds only outside a float's normal range.
  Error = B.CreateFAdd(Error,
                       B.CreateFSub(Cut, B.CreateFPExt(Near, B.getDoubleTy())));
  return correct(B, Mode, Near, getSide(B, Error));
}

Value *maxwell::roundMulAdd(ShaderBuilder &B, Rounding Mode, Value *X, Value *Y,
                            Value *Z, bool Flushes) {
  // Rounding down is rounding the negation up, which also gives x - x its sign.
  if (Mode == Rounding::Down) {
    X = B.CreateFNeg(X);
    Z = Z ? B.CreateFNeg(Z) : nullptr;
    return B.CreateFNeg(roundMulAdd(B, Rounding::Up, X, Y, Z, Flushes));
  }
  if (!Y)
    return roundSum(B, Mode, X, Z);
  Type *Double = B.getDoubleTy();
  if (X->getType() == Double)
    return roundDoubles(B, Mode, X, Y, Z);
  if (!Z)
    return roundProduct(B, Mode, X, Y, Flushes);
  // A double holds the product of two floats exactly.
  Value *Product = B.CreateFPExt(X, Double);
  Product = B.CreateFMul(Product, B.CreateFPExt(Y, Double));
  return narrow(B, Mode, addExactly(B, Product, B.CreateFPExt(Z, Double)));
}

Value *maxwell::roundToFloat(ShaderBuilder &B, Rounding Mode, Value *V) {
  return narrow(B, Mode, {V, nullptr});
}

Value *maxwell::roundToHalf(ShaderBuilder &B, Rounding Mode, Value *V) {
  Value *Bits = packHalves(B, V);
  if (Mode == Rounding::Nearest)
    return Bits;
  Value *Nearest = unpackHalf(B, Bits, 0);
  Side S = {B.CreateFCmpOLT(Nearest, V), B.CreateFCmpOGT(Nearest, V)};
  Value *Negative = B.CreateICmpUGT(Bits, B.getInt32(INT16_MAX));
  return B.CreateAdd(Bits, getStep(B, Mode, Negative, S, B.getInt32Ty()));
}

Value *maxwell::roundInteger(ShaderBuilder &B, Rounding Mode, Value *V,
                             bool Signed, Type *To) {
  auto Convert = [&](Value *N) {
    return Signed ? B.CreateSIToFP(N, To) : B.CreateUIToFP(N, To);
  };
  Type *T = V->getType();
  int Width = T->getIntegerBitWidth(), Precision = To->getFPMantissaWidth();
  if (Mode == Rounding::Nearest || Width <= Precision)
    return Convert(V);
  // Without the bits that the float has no room for, the conversion is exact.
  Value *Size = Signed ? B.CreateXor(V, B.CreateAShr(V, Width - 1)) : V;
  Value *Zeros =
      B.createMath(Intrinsic::ctlz, {B.CreateOr(Size, 1), B.getTrue()});
  Value *Spare = B.CreateLShr(
      B.CreateLShr(Constant::getAllOnesValue(T), Precision), Zeros);
  Value *Lost = B.CreateAnd(V, Spare);
  Value *Floor = Convert(B.CreateXor(V, Lost));
  return correct(B, Mode, Floor, {B.CreateIsNotNull(Lost), B.getFalse()});
}
