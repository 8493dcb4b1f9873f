//===- PointSprite.cpp - Point sprites ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces texture coordinates with the point coordinate, for point sprites.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/PointSprite.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static Value *createSpriteCoord(StateBuilder &B, const InputRead &Read) {
  constexpr unsigned NumAxes = 2;
  Type *T = Read.Op->getType();
  SmallVector<Value *, 4> Components;
  for (const unsigned C : seq(Read.Component, Read.Component + getWidth(T)))
    Components.push_back(C < NumAxes
                             ? B.createBuiltinLoad(B.IF, Builtin::PointCoord, C)
                             : B.getFloat(0));
  return B.CreateFPCast(B.createVector(Components), T);
}

Error PointSpritePass::apply(StateBuilder &B) {
  if (B.IF.Stage != Stage::Pixel || !B.Options.mayBeOn(StateKey::PointSprite))
    return Error::success();
  for (const InputRead &Read : B.findInputReads()) {
    const Varying &V = B.IF.Inputs[Read.Varying];
    if (V.Semantic == "TEXCOORD" && isFloat(V.Type))
      B.replaceWhereOn(Read.Op, StateKey::PointSprite,
                       [&] { return createSpriteCoord(B, Read); });
  }
  return Error::success();
}
