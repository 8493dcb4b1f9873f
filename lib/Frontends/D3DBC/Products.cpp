//===- Products.cpp - Direct3D 9's multiplication -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds one of the IR's legacy products where both factors need a guard, and
/// plain arithmetic otherwise.
///
//===----------------------------------------------------------------------===//

#include "Products.h"
#include "shaderopt/IR/LegacyProducts.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::Constant;

Value *Products::zeroWhereZero(Value *V, Value *Other) {
  if (Mode == FloatMode::Fast)
    return V;
  Value *Zero = Constant::getNullValue(V->getType());
  Value *IsZero = Lanes.remember(LaneBuilder::Recipe::IsZero, Other, 0,
                                 [&] { return B.CreateFCmpOEQ(Other, Zero); });
  return B.CreateSelect(IsZero, Zero, V);
}

Value *Products::create(OpCode Code, llvm::Type *Result,
                        ArrayRef<Value *> Operands) {
  if (Mode == FloatMode::Strict && needsZeroGuard(Operands[0], Operands[1]) &&
      needsZeroGuard(Operands[1], Operands[0]))
    return B.createOp(Code, Result, Operands);
  return expandLegacyProduct(B, Code, Operands, [&](Value *V, Value *Other) {
    return zeroWhereZero(V, Other);
  });
}

Value *Products::mul(Value *L, Value *R) {
  return create(OpCode::LegacyMul, L->getType(), {L, R});
}

Value *Products::mad(Value *L, Value *R, Value *Addend) {
  return create(OpCode::LegacyMad, L->getType(), {L, R, Addend});
}

Value *Products::dot(Value *L, Value *R) {
  return create(OpCode::LegacyDot, B.getFloatTy(), {L, R});
}

Value *Products::mix(Value *From, Value *To, Value *Amount) {
  if (Mode == FloatMode::Fast)
    return B.createMix(From, To, Amount);
  return mad(Amount, B.CreateFSub(To, From), From);
}

Value *Products::pow(Value *Base, Value *Exponent) {
  // The `pow` operation is undefined for a zero base, unless the exponent is
  // positive.
  if (Mode == FloatMode::Fast || isConstantWith(Exponent, [](auto &F) {
        return F.isNormal() && !F.isNegative();
      }))
    return B.createPow(Base, Exponent);
  Value *Logarithm = B.createMath(llvm::Intrinsic::log2, Base);
  return B.createMath(llvm::Intrinsic::exp2, mul(Logarithm, Exponent));
}

Value *Products::normalize(Value *V, Value *Direction) {
  if (Mode == FloatMode::Fast && V == Direction)
    return B.createNormalize(V);
  Value *Scale = B.createRSqrt(dot(Direction, Direction));
  return mul(V, Lanes.splat(Scale, V));
}
