//===- Bounds.cpp - Upper bounds of integers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's known bits only give bounds of the form 2^n - 1, which are too coarse
/// for an array of any other length.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Bounds.h"

using namespace llvm;
using namespace shaderopt;

constexpr unsigned WordBits = 32;
/// How far the search follows operands.
constexpr unsigned MaxDepth = 5;

static uint64_t getBound(const Value *V, unsigned Depth, BoundRefiner Refine);

/// The bound of `X op Y`, before it wraps.
static uint64_t getBinaryBound(const BinaryOperator &I, uint64_t All,
                               unsigned Depth, BoundRefiner Refine) {
  const uint64_t X = getBound(I.getOperand(0), Depth, Refine);
  const uint64_t Y = getBound(I.getOperand(1), Depth, Refine);
  const bool ByConstant = isa<ConstantInt>(I.getOperand(1));
  switch (I.getOpcode()) {
  case Instruction::And:
    return std::min(X, Y);
  case Instruction::Or:
  case Instruction::Xor:
    return std::min(SaturatingAdd(X, Y),
                    maskTrailingOnes<uint64_t>(bit_width(X | Y)));
  case Instruction::Add:
    return SaturatingAdd(X, Y);
  case Instruction::Mul:
    return SaturatingMultiply(X, Y);
  case Instruction::Shl:
    return Y < WordBits ? SaturatingMultiply(X, uint64_t{1} << Y) : All;
  case Instruction::AShr:
    if (X > All / 2)
      return All;
    [[fallthrough]];
  case Instruction::LShr:
    return ByConstant && Y < WordBits ? X >> Y : X;
  case Instruction::UDiv:
    return ByConstant && Y ? X / Y : X;
  case Instruction::URem:
    return std::min(X, Y - 1);
  default:
    return All;
  }
}

/// The bound that the definition of \p V gives.
static uint64_t getOwnBound(const Value *V, unsigned Depth,
                            BoundRefiner Refine) {
  const uint64_t All = cast<IntegerType>(V->getType())->getBitMask();
  const auto FromRange = [All](const std::optional<ConstantRange> &Range) {
    return Range ? Range->getUnsignedMax().getZExtValue() : All;
  };
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return FromRange(Parameter->getRange());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth-- == 0)
    return All;
  const auto OfOperand = [&](unsigned N) {
    return getBound(I->getOperand(N), Depth, Refine);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(I))
    return std::min(All, getBinaryBound(*Binary, All, Depth, Refine));
  if (isa<ZExtInst, TruncInst>(I) &&
      I->getOperand(0)->getType()->getIntegerBitWidth() <= 2 * WordBits)
    return std::min(All, OfOperand(0));
  if (isa<SelectInst>(I))
    return std::max(OfOperand(1), OfOperand(2));
  const auto *Call = dyn_cast<CallInst>(I);
  if (!Call)
    return All;
  if (Call->getIntrinsicID() == Intrinsic::umin)
    return std::min(OfOperand(0), OfOperand(1));
  return FromRange(Call->getRange());
}

static uint64_t getBound(const Value *V, unsigned Depth, BoundRefiner Refine) {
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return C->getZExtValue();
  const uint64_t Bound = getOwnBound(V, Depth, Refine);
  return Refine ? Refine(V, Bound) : Bound;
}

uint64_t shaderopt::getUpperBound(const Value *V, BoundRefiner Refine) {
  return getBound(V, MaxDepth, Refine);
}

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
