//===- OutputSwizzle.cpp - Output swizzles --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Swizzles the colour outputs at the end of a pixel shader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/OutputSwizzle.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned NumComponents = 4;

static Value *swizzle(StateBuilder &B, Value *Color, Value *Swizzle) {
  Type *T = Color->getType()->getScalarType();
  Value *Zero = Constant::getNullValue(T);
  Value *One =
      T->isFloatingPointTy() ? ConstantFP::get(T, 1) : ConstantInt::get(T, 1);
  // In the order of SwizzleSource, after Identity.
  Value *Sources[] = {Zero, One, Zero, Zero, Zero, One};
  Value **Own = std::end(Sources) - NumComponents;
  for (const unsigned C : seq(getWidth(Color->getType())))
    Own[C] = B.createComponent(Color, C);

  Value *Components[NumComponents];
  for (const unsigned C : seq(NumComponents)) {
    Value *Choice = B.CreateAnd(B.CreateLShr(Swizzle, C * SwizzleBits),
                                maskTrailingOnes<uint32_t>(SwizzleBits));
    Components[C] = Own[C];
    for (const auto &[Index, Source] : enumerate(Sources))
      Components[C] = B.CreateSelect(
          B.CreateICmpEQ(Choice, B.getIndex(Index + 1)), Source, Components[C]);
  }
  return B.createVector(Components);
}

static bool sharesLocation(const Interface &IF, const Varying &V) {
  return V.Component || any_of(IF.Outputs, [&](const Varying &Other) {
           return Other.Component &&
                  Other.Location < V.Location + V.getNumLocations() &&
                  V.Location < Other.Location + Other.getNumLocations();
         });
}

static Error swizzleOutput(StateBuilder &B, unsigned Output) {
  Varying &V = B.IF.Outputs[Output];
  SmallVector<unsigned> Rows;
  for (const unsigned Target : seq(getStateInfo(StateKey::OutputSwizzle).Count))
    if (!V.isBuiltin() && V.Location != Unassigned &&
        Target - V.Location < V.getNumLocations() &&
        B.Options.mayBeOn({StateKey::OutputSwizzle, Target}))
      Rows.push_back(Target - V.Location);
  if (Rows.empty())
    return Error::success();
  if (sharesLocation(B.IF, V))
    return makeError(unsupported("target {0} is split among outputs, and "
                                 "cannot be swizzled; write it as one output"),
                     V.Location);

  Error Err = B.forEachEnd(StateKey::OutputSwizzle, [&] {
    for (const unsigned Row : Rows) {
      Value *Color = B.loadOutput({Output, Row});
      Value *Swizzle = B.read({StateKey::OutputSwizzle, V.Location + Row});
      B.storeOutput({Output, Row}, swizzle(B, Color, Swizzle));
    }
  });
  V.Components = NumComponents;
  return Err;
}

Error OutputSwizzlePass::apply(StateBuilder &B) {
  if (B.IF.Stage == Stage::Pixel)
    for (const unsigned Output : seq<unsigned>(B.IF.Outputs.size()))
      if (Error Err = swizzleOutput(B, Output))
        return Err;
  return Error::success();
}
