//===- AlphaTest.cpp - The alpha test -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds the fixed-function alpha test to the end of a pixel shader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/AlphaTest.h"
#include "StateBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned Alpha = 3;

/// When each test fails. As in a comparison, a NaN passes only `not_equal`.
static constexpr std::pair<AlphaTest, CmpInst::Predicate> Failures[] = {
    {AlphaTest::Less, CmpInst::FCMP_UGE},
    {AlphaTest::Equal, CmpInst::FCMP_UNE},
    {AlphaTest::LessEqual, CmpInst::FCMP_UGT},
    {AlphaTest::Greater, CmpInst::FCMP_ULE},
    {AlphaTest::NotEqual, CmpInst::FCMP_OEQ},
    {AlphaTest::GreaterEqual, CmpInst::FCMP_ULT},
};

/// \p V as the whole number that a target of `alpha-bits` would hold.
static Value *quantize(StateBuilder &B, Value *V) {
  if (!B.Options.mayBeOn(StateKey::AlphaBits))
    return V;
  constexpr unsigned ShiftMask = 31;
  Value *Bits = B.read(StateKey::AlphaBits);
  Value *Levels = B.CreateShl(B.getIndex(1), B.CreateAnd(Bits, ShiftMask));
  Value *Scale =
      B.CreateUIToFP(B.CreateSub(Levels, B.getIndex(1)), B.getFloatTy());
  Value *Scaled = B.CreateFMul(B.createSaturate(V), Scale);
  Value *Rounded = B.createMath(Intrinsic::roundeven, Scaled);
  return B.CreateSelect(B.CreateIsNull(Bits), V, Rounded);
}

static Value *createFails(StateBuilder &B, OutputRow Color) {
  Value *Tested = B.getFloat(1);
  if (B.IF.Outputs[Color.Varying].Components > Alpha)
    Tested = B.CreateFPCast(B.createComponent(B.loadOutput(Color), Alpha),
                            B.getFloatTy());
  Tested = quantize(B, Tested);
  Value *Reference = quantize(B, B.read(StateKey::AlphaRef));
  Value *Test = B.read(StateKey::AlphaTest);
  Value *Fails = B.is(Test, AlphaTest::Never);
  for (const auto &[Case, Predicate] : Failures) {
    if (!B.mayBe(StateKey::AlphaTest, Case))
      continue;
    Value *Failed = B.CreateFCmp(Predicate, Tested, Reference);
    Fails = B.CreateSelect(B.is(Test, Case), Failed, Fails);
  }
  return Fails;
}

Error AlphaTestPass::apply(StateBuilder &B) {
  const std::optional<OutputRow> Color = B.findFirstColor();
  if (!Color || !B.Options.mayBeOn(StateKey::AlphaTest))
    return Error::success();
  return B.forEachEnd(StateKey::AlphaTest, [&] {
    Value *Fails = createFails(B, *Color);
    if (Fails == B.getFalse())
      return;
    if (Fails != B.getTrue())
      B.SetInsertPoint(SplitBlockAndInsertIfThen(Fails, B.GetInsertPoint(),
                                                 /*Unreachable=*/false));
    B.createDiscard();
  });
}
