//===- FloatRange.cpp - Bounds of floats ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes with intervals, starting from constants, clamps, converted integers
/// and the pixel's position.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/FloatRange.h"
#include "shaderopt/IR/Bounds.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;

using Range = std::optional<FloatRange>;

static constexpr unsigned MaxDepth = 5;
/// No device has a larger framebuffer.
static constexpr double MaxPixelCoordinate = 1 << 20;
/// Bounds stay far from where a float overflows.
static constexpr double MaxMagnitude = 0x1p64;

/// Leaves room for rounding in either direction, and for flushing to zero.
static Range widen(double Low, double High) {
  constexpr double Slack = 0x1p-20;
  if (!(Low >= -MaxMagnitude && High <= MaxMagnitude))
    return std::nullopt;
  return FloatRange{std::min(0.0, Low * (1 + Slack)),
                    std::max(0.0, High * (1 + Slack))};
}

static Range add(Range X, Range Y) {
  return X && Y ? widen(X->Low + Y->Low, X->High + Y->High) : std::nullopt;
}

static Range multiply(Range X, Range Y) {
  if (!X || !Y)
    return std::nullopt;
  const auto [Low, High] = std::minmax(
      {X->Low * Y->Low, X->Low * Y->High, X->High * Y->Low, X->High * Y->High});
  return widen(Low, High);
}

/// Whether \p V is the x or y of the pixel's position.
static bool isPixelCoordinate(const Value *V, const Interface &IF) {
  uint64_t Component = 0;
  if (const auto *Extract = dyn_cast<ExtractElementInst>(V)) {
    const auto *Lane = dyn_cast<ConstantInt>(Extract->getIndexOperand());
    if (!Lane)
      return false;
    Component = Lane->getZExtValue();
    V = Extract->getVectorOperand();
  }
  const auto *Load = dyn_cast<InputLoadOp>(V);
  return Load && Load->getVarying() == IF.findInput(Builtin::FragCoord) &&
         Load->getComponent() + Component < 2;
}

static Range getRange(const Value *V, const Interface &IF, unsigned Depth) {
  if (!V->getType()->isFloatTy())
    return std::nullopt;
  if (const auto *Known = dyn_cast<ConstantFP>(V)) {
    const double Number = Known->getValue().convertToDouble();
    return widen(Number, Number);
  }
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return std::nullopt;
  if (isPixelCoordinate(I, IF))
    return FloatRange{0, MaxPixelCoordinate};
  const auto Of = [&](unsigned Operand) {
    return getRange(I->getOperand(Operand), IF, Depth + 1);
  };
  const auto Between = [](Range X, Range Y) -> Range {
    if (!X || !Y)
      return std::nullopt;
    return FloatRange{std::min(X->Low, Y->Low), std::max(X->High, Y->High)};
  };
  switch (I->getOpcode()) {
  case Instruction::UIToFP:
    return I->getOperand(0)->getType()->isIntegerTy(32)
               ? widen(0, double(getUpperBound(I->getOperand(0))))
               : std::nullopt;
  case Instruction::FAdd:
    return add(Of(0), Of(1));
  case Instruction::FMul:
    return multiply(Of(0), Of(1));
  case Instruction::Select:
    return Between(Of(1), Of(2));
  case Instruction::Call:
    break;
  default:
    return std::nullopt;
  }
  switch (cast<CallInst>(I)->getIntrinsicID()) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return add(multiply(Of(0), Of(1)), Of(2));
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::roundeven:
  case Intrinsic::trunc: {
    const Range X = Of(0);
    return X ? widen(std::floor(X->Low), std::ceil(X->High)) : std::nullopt;
  }
  default:
    return isa<NClampOp>(I) ? Between(Of(1), Of(2)) : std::nullopt;
  }
}

std::optional<FloatRange> shaderopt::getFloatRange(const Value *V,
                                                   const Interface &IF) {
  return getRange(V, IF, 0);
}
