//===- SoftFloat.h - Float arithmetic in integers ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds IEEE 754 arithmetic on the bits of doubles, without branches. Each
/// result is rounded to the nearest value, and denormals are kept.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SOFTFLOAT_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SOFTFLOAT_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::legalize {

/// A double is an `i64` here.
class SoftFloat {
public:
  using Value = llvm::Value;

  explicit SoftFloat(ShaderBuilder &B) : B(B) {}

  Value *getConstant(double D) {
    return B.getInt64(llvm::bit_cast<uint64_t>(D));
  }
  Value *negate(Value *X) { return B.CreateXor(X, SignBit); }
  Value *abs(Value *X) { return B.CreateAnd(X, ~SignBit); }
  Value *add(Value *X, Value *Y);
  Value *multiply(Value *X, Value *Y);
  Value *divide(Value *X, Value *Y);
  Value *sqrt(Value *X);
  /// `X * 2^Exponent`.
  Value *scale(Value *X, Value *Exponent);
  Value *compare(llvm::CmpInst::Predicate Test, Value *X, Value *Y);
  /// The lesser or the greater. One NaN is ignored.
  Value *choose(bool Greater, Value *X, Value *Y);
  /// \p Mode is `floor`, `ceil`, `trunc` or `roundeven`.
  Value *roundToWhole(llvm::Intrinsic::ID Mode, Value *X);

  /// These take and give the bits of floats too, as an `i32`.
  /// @{
  Value *multiplyAdd(Value *X, Value *Y, Value *Z);
  Value *convert(Value *X, unsigned ToBits);
  Value *fromInteger(Value *N, bool IsSigned, unsigned ToBits);
  /// Gives an `i64`, which is right if the truncated value fits.
  Value *toInteger(Value *X);
  /// @}

private:
  static constexpr uint64_t SignBit = uint64_t(1) << 63;

  /// A finite one is `Digits * 2^Exponent`, with its sign.
  struct Number {
    Value *Negative, *Exponent, *Digits;
    Value *IsInfinite = nullptr, *IsNaN = nullptr;
  };

  Value *isNaN(Value *X);
  Value *countLeadingZeros(Value *V);
  Value *shift(llvm::Instruction::BinaryOps Op, Value *V, Value *Count);
  Value *shiftSticky(Value *V, Value *Count);
  Number unpack(Value *X);
  Number unpackNormalized(Value *X);
  Number multiply(const Number &X, const Number &Y, unsigned Width);
  Number add(Number X, Number Y);
  Value *pack(Number N, unsigned Bits = 64);

  ShaderBuilder &B;
};

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_SOFTFLOAT_H
