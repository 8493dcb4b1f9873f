//===- Products.cpp - Direct3D 9's multiplication -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each factor becomes zero where the other is zero. That leaves an ordinary
/// product, which drivers can still fuse.
///
//===----------------------------------------------------------------------===//

#include "Products.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::Constant;

/// Whether \p V is a constant, each of whose components passes \p Test.
template <typename TestT> static bool isConstantWith(Value *V, TestT Test) {
  const auto *Known = dyn_cast<Constant>(V);
  if (!Known)
    return false;
  for (unsigned I = 0, E = getWidth(V->getType()); I != E; ++I) {
    const auto *Number = dyn_cast_or_null<llvm::ConstantFP>(
        E == 1 ? Known : Known->getAggregateElement(I));
    if (!Number || !Test(Number->getValueAPF()))
      return false;
  }
  return true;
}

/// Whether \p V is sure to be neither infinite nor NaN.
static bool isFinite(Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  auto *I = dyn_cast<llvm::Instruction>(V);
  if (!I)
    return isa<llvm::PoisonValue>(V) ||
           isConstantWith(V, [](auto &F) { return F.isFinite(); });
  if (Depth == MaxDepth)
    return false;
  auto Has = [&](unsigned N) { return isFinite(I->getOperand(N), Depth + 1); };
  switch (I->getOpcode()) {
  case llvm::Instruction::FNeg:
  case llvm::Instruction::ExtractElement:
    return Has(0);
  case llvm::Instruction::ShuffleVector:
  case llvm::Instruction::InsertElement:
    return Has(1) && Has(0);
  case llvm::Instruction::Select:
    return Has(1) && Has(2);
  default:
    return isa<NClampOp>(I) && Has(1) && Has(2);
  }
}

Value *Products::zeroWhereZero(Value *V, Value *Other) {
  // A denormal counts as zero, since it may be flushed.
  if (isConstantWith(Other, [](auto &F) { return F.isNormal(); }) ||
      isFinite(V))
    return V;
  Value *Zero = Constant::getNullValue(V->getType());
  Value *IsZero = Lanes.remember(LaneBuilder::Recipe::IsZero, Other, 0,
                                 [&] { return B.CreateFCmpOEQ(Other, Zero); });
  return B.CreateSelect(IsZero, Zero, V);
}

std::pair<Value *, Value *> Products::guard(Value *L, Value *R) {
  if (Mode == FloatMode::Fast || L == R)
    return {L, R};
  Value *SafeL = zeroWhereZero(L, R);
  Value *SafeR = zeroWhereZero(R, L);
  return {SafeL, SafeR};
}

Value *Products::mul(Value *L, Value *R) {
  std::tie(L, R) = guard(L, R);
  return B.CreateFMul(L, R);
}

Value *Products::mad(Value *L, Value *R, Value *Addend) {
  std::tie(L, R) = guard(L, R);
  return B.createMath(llvm::Intrinsic::fmuladd, {L, R, Addend});
}

Value *Products::dot(Value *L, Value *R) {
  std::tie(L, R) = guard(L, R);
  return B.createDot(L, R);
}

Value *Products::mix(Value *From, Value *To, Value *Amount) {
  if (Mode == FloatMode::Fast)
    return B.createMix(From, To, Amount);
  return mad(Amount, B.CreateFSub(To, From), From);
}

Value *Products::pow(Value *Base, Value *Exponent) {
  // The `pow` operation leaves zero to a power that is not positive open.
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
