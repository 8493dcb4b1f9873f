//===- ValueFactsFloats.cpp - Bounds of floats ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes the ranges of floats by interval arithmetic, with a margin for any
/// rounding that a device may do.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/ValueFacts.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;

static constexpr double Infinity = std::numeric_limits<double>::infinity();
/// No device has a larger framebuffer.
static constexpr double MaxPixelCoordinate = 1 << 20;
/// Finite bounds stay far from where a float overflows.
static constexpr double MaxMagnitude = 0x1p64;

/// Leaves room for rounding in either direction, and for flushing to zero.
static FloatRange widen(double Low, double High, bool MayBeNaN) {
  constexpr double Slack = 1 + 0x1p-20;
  return {Low < -MaxMagnitude ? -Infinity : std::min(0.0, Low * Slack),
          High > MaxMagnitude ? Infinity : std::max(0.0, High * Slack),
          MayBeNaN};
}

static bool isFinite(const FloatRange &X) {
  return !X.MayBeNaN && X.Low != -Infinity && X.High != Infinity;
}

static bool isUnbounded(const FloatRange &X) {
  return X.Low == -Infinity && X.High == Infinity;
}

static FloatRange negate(const FloatRange &X) {
  return {-X.High, -X.Low, X.MayBeNaN};
}

static FloatRange add(const FloatRange &X, const FloatRange &Y) {
  const bool MayCancel = (X.High == Infinity && Y.Low == -Infinity) ||
                         (X.Low == -Infinity && Y.High == Infinity);
  return widen(X.Low + Y.Low, X.High + Y.High,
               X.MayBeNaN || Y.MayBeNaN || MayCancel);
}

static FloatRange multiply(const FloatRange &X, const FloatRange &Y) {
  const auto Times = [](double A, double B) {
    return A == 0 || B == 0 ? 0 : A * B;
  };
  return widen(std::min(Times(X.Low, Y.High), Times(X.High, Y.Low)),
               std::max(Times(X.Low, Y.Low), Times(X.High, Y.High)),
               !isFinite(X) || !isFinite(Y));
}

/// As `maximumnum`, which gives one operand where the other is a NaN.
static FloatRange getMaximum(const FloatRange &X, const FloatRange &Y) {
  return {std::min({std::max(X.Low, Y.Low), X.MayBeNaN ? Y.Low : 0,
                    Y.MayBeNaN ? X.Low : 0}),
          std::max(X.High, Y.High), X.MayBeNaN && Y.MayBeNaN};
}

static FloatRange getMinimum(const FloatRange &X, const FloatRange &Y) {
  return negate(getMaximum(negate(X), negate(Y)));
}

FloatRange ValueFacts::findFloatCall(const CallInst &Call, Context &C,
                                     unsigned Depth) {
  const auto Of = [&](unsigned Operand) {
    return findFloat(Call.getArgOperand(Operand), C, Depth);
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd: {
    const FloatRange X = Of(0);
    if (isUnbounded(X))
      return {};
    const FloatRange Product = multiply(X, Of(1));
    return isUnbounded(Product) ? FloatRange() : add(Product, Of(2));
  }
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::roundeven:
  case Intrinsic::trunc: {
    const FloatRange X = Of(0);
    return {std::floor(X.Low), std::ceil(X.High), X.MayBeNaN};
  }
  case Intrinsic::fabs: {
    const FloatRange X = Of(0);
    return {0, std::max(-X.Low, X.High), X.MayBeNaN};
  }
  case Intrinsic::maximumnum:
  case Intrinsic::minimumnum: {
    const FloatRange X = Of(0), Y = Of(1);
    return Call.getIntrinsicID() == Intrinsic::maximumnum ? getMaximum(X, Y)
                                                          : getMinimum(X, Y);
  }
  default:
    break;
  }
  switch (getOpCode(&Call)) {
  case OpCode::NClamp: {
    const FloatRange Raised = getMaximum({}, Of(1));
    return getMinimum(Raised, Of(2));
  }
  case OpCode::Fract:
    return {0, 1, !isFinite(Of(0))};
  default:
    return {};
  }
}

FloatRange ValueFacts::findFloat(const Value *V, Context &C, unsigned Depth) {
  if (!V->getType()->isFloatTy())
    return {};
  if (const auto *Known = dyn_cast<ConstantFP>(V)) {
    const double Number = Known->getValue().convertToDouble();
    return Known->isNaN() ? FloatRange() : widen(Number, Number, false);
  }
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth++ > getMaxDepth() || Steps == 0)
    return {};
  --Steps;
  if (const auto [Input, Component] = matchInput(I); Input)
    return Input->Builtin == Builtin::FragCoord && Component < 2
               ? FloatRange{0, MaxPixelCoordinate, false}
               : FloatRange();

  const auto Of = [&](unsigned Operand) {
    return findFloat(I->getOperand(Operand), C, Depth);
  };
  switch (I->getOpcode()) {
  case Instruction::UIToFP:
  case Instruction::SIToFP: {
    const ConstantRange X = find(I->getOperand(0), C, Depth).Range;
    if (X.getBitWidth() > 64)
      return {};
    return isa<UIToFPInst>(I)
               ? widen(0, X.getUnsignedMax().roundToDouble(), false)
               : widen(X.getSignedMin().signedRoundToDouble(),
                       X.getSignedMax().signedRoundToDouble(), false);
  }
  case Instruction::FNeg:
    return negate(Of(0));
  case Instruction::FAdd:
  case Instruction::FSub: {
    const FloatRange X = Of(0);
    if (isUnbounded(X) && X.MayBeNaN)
      return {};
    return add(X, I->getOpcode() == Instruction::FSub ? negate(Of(1)) : Of(1));
  }
  case Instruction::FMul: {
    const FloatRange X = Of(0);
    return isUnbounded(X) ? FloatRange() : multiply(X, Of(1));
  }
  case Instruction::Select: {
    const FloatRange X = Of(1), Y = Of(2);
    return {std::min(X.Low, Y.Low), std::max(X.High, Y.High),
            X.MayBeNaN || Y.MayBeNaN};
  }
  case Instruction::Call:
    return findFloatCall(*cast<CallInst>(I), C, Depth);
  default:
    return {};
  }
}

FloatRange ValueFacts::getFloatRange(const Value *V, const BasicBlock *Block) {
  startQuestion(Block);
  return findFloat(V, Current, 0);
}
