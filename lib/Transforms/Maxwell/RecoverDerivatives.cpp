//===- RecoverDerivatives.cpp - Recovers derivatives from shuffles --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers derivatives from Maxwell's quad shuffles. In that pattern, two
/// lanes of the quad compute their neighbour's value minus their own, and the
/// other two the reverse.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Maxwell/RecoverDerivatives.h"
#include "Recovery.h"
#include "shaderopt/IR/InterfaceAnalysis.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// What one lane does.
enum LaneMode : unsigned { Sum, BMinusA, AMinusB, OnlyB };

} // namespace

static LaneMode getMode(unsigned Mask, unsigned Lane) {
  return LaneMode(Mask >> 2 * (3 - Lane) & 3);
}

/// Whether each lane with \p Bit clear has the mode \p First, and each other
/// lane the opposite difference.
static bool alternates(unsigned Mask, unsigned Bit, LaneMode First) {
  LaneMode Second = First == AMinusB ? BMinusA : AMinusB;
  return all_of(seq(4u), [&](unsigned Lane) {
    return getMode(Mask, Lane) == (Lane & Bit ? Second : First);
  });
}

static Value *recover(ShaderBuilder &B, MaxwellSwizzleAddOp &Op) {
  for (bool SwapsA : {true, false}) {
    auto *Swap =
        dyn_cast<QuadSwapOp>(stripBitCasts(SwapsA ? Op.getA() : Op.getB()));
    Value *Own = SwapsA ? Op.getB() : Op.getA();
    if (!Swap || Swap->getDirection() == QuadDirection::Diagonal ||
        stripBitCasts(Swap->getValue()) != stripBitCasts(Own))
      continue;
    bool IsX = Swap->getDirection() == QuadDirection::Horizontal;
    for (LaneMode First : {AMinusB, BMinusA}) {
      if (!alternates(Op.getMask(), IsX ? 1 : 2, First))
        continue;
      // The difference is each row's or column's own, so it is the fine one.
      Value *Slope =
          IsX ? static_cast<Value *>(B.createDerivX(Own, Granularity::Fine))
              : B.createDerivY(Own, Granularity::Fine);
      return SwapsA == (First == AMinusB) ? Slope : B.CreateFNeg(Slope);
    }
  }
  return nullptr;
}

/// A pixel's place in its quad follows from its position, which needs no
/// subgroup operations of the host.
static Value *getQuadLane(ShaderBuilder &B, Interface &IF) {
  if (IF.Stage != Stage::Pixel)
    return B.CreateAnd(B.createBuiltinLoad(IF, Builtin::SubgroupInvocationId),
                       3);
  auto Parity = [&](unsigned Axis) {
    Value *Position = B.createBuiltinLoad(IF, Builtin::FragCoord, Axis);
    return B.CreateAnd(B.CreateFPToUI(Position, B.getInt32Ty()), 1);
  };
  Value *Column = Parity(0);
  return B.CreateOr(Column, B.CreateShl(Parity(1), 1));
}

static Value *expand(ShaderBuilder &B, Interface &IF, MaxwellSwizzleAddOp &Op) {
  Value *X = Op.getA(), *Y = Op.getB();
  std::array<Value *, 4> Results = {nullptr, nullptr, nullptr, Y};
  auto Compute = [&](LaneMode Mode) {
    if (!Results[Mode])
      Results[Mode] = Mode == Sum       ? B.CreateFAdd(X, Y)
                      : Mode == AMinusB ? B.CreateFSub(X, Y)
                                        : B.CreateFSub(Y, X);
    return Results[Mode];
  };
  LaneMode First = getMode(Op.getMask(), 0);
  Value *Result = Compute(First), *Own = nullptr;
  for (unsigned Lane : {1, 2, 3}) {
    LaneMode Mode = getMode(Op.getMask(), Lane);
    if (Mode == First)
      continue;
    if (!Own)
      Own = getQuadLane(B, IF);
    Value *IsLane = B.CreateICmpEQ(Own, B.getIndex(Lane));
    Result = B.CreateSelect(IsLane, Compute(Mode), Result);
  }
  return Result;
}

PreservedAnalyses RecoverDerivativesPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  SmallVector<ShaderOp *, 16> Ops = findOps(M, OpCode::MaxwellSwizzleAdd);
  Interface *IF = Ops.empty() ? nullptr : getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  B.setPrecise(true);
  Leftovers Dead;
  for (ShaderOp *Op : Ops) {
    auto &Swizzle = *cast<MaxwellSwizzleAddOp>(Op);
    B.SetInsertPoint(Op);
    Value *New = IF->Stage == Stage::Pixel ? recover(B, Swizzle) : nullptr;
    Dead.replace(Op, New ? New : expand(B, *IF, Swizzle));
  }
  return Dead.sweep();
}
