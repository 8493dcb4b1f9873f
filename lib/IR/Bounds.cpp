//===- Bounds.cpp - Guards that keep values in bounds ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the guards of addresses and conversions.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Bounds.h"

using namespace llvm;
using namespace shaderopt;

BufferAddress shaderopt::wrapAddress(ShaderBuilder &B, BufferAddress Address,
                                     BoundRefiner Refine) {
  const auto [Index, Stride, Offset] = Address;
  if (getUpperBound(Index, Refine) * Stride + Offset <= UINT32_MAX)
    return Address;
  // Count in the largest power of two that divides the stride. Accesses within
  // one such unit then still share their index, and drivers can merge them.
  const unsigned Unit = 1U << countr_zero(Stride);
  Value *Units = B.CreateAdd(B.CreateMul(Index, B.getIndex(Stride / Unit)),
                             B.getIndex(Offset / Unit));
  return {B.CreateAnd(Units, UINT32_MAX / Unit), Unit, Offset % Unit};
}

Value *shaderopt::createGuardedConversion(ShaderBuilder &B, Value *X, Type *T,
                                          bool IsSigned,
                                          ConversionGuards Guards) {
  // A half cannot hold the limits of wider integers.
  if (X->getType()->getScalarType()->isHalfTy())
    X = B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
  const unsigned Width = T->getScalarSizeInBits();
  const APInt Min =
      IsSigned ? APInt::getSignedMinValue(Width) : APInt::getZero(Width);
  const auto ToFloat = [&](const APInt &Limit, RoundingMode Rounding) {
    APFloat Float(X->getType()->getScalarType()->getFltSemantics());
    Float.convertFromAPInt(Limit, IsSigned, Rounding);
    return ConstantFP::get(X->getType(), Float);
  };

  // Clamping from below also turns a NaN into the minimum integer, which is
  // correct if that is 0.
  const bool Raises = Guards.TooLow || (Guards.NaN && !IsSigned);
  const bool Lowers = Guards.TooHigh && !Guards.ExactTop;
  Constant *Low = Raises ? ToFloat(Min, RoundingMode::TowardZero) : nullptr;
  Constant *High = Lowers ? ToFloat(~Min, RoundingMode::TowardZero) : nullptr;
  Value *Inside = X;
  if (Raises && Lowers)
    Inside = B.createNClamp(X, Low, High);
  else if (Raises)
    Inside = B.createMath(Intrinsic::maximumnum, {X, Low});
  else if (Lowers)
    Inside = B.createMath(Intrinsic::minimumnum, {X, High});

  Value *Result = B.CreateCast(
      IsSigned ? Instruction::FPToSI : Instruction::FPToUI, Inside, T);
  if (Guards.TooHigh && Guards.ExactTop)
    Result = B.CreateSelect(
        B.CreateFCmpOGE(X, ToFloat(~Min, RoundingMode::TowardPositive)),
        ConstantInt::get(T, ~Min), Result);
  if (Guards.NaN && IsSigned)
    Result = B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(T),
                            Result);
  return Result;
}
