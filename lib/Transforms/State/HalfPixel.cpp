//===- HalfPixel.cpp - The half-pixel offset ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves the position by half a pixel, to match Direct3D 9's pixel centres.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/HalfPixel.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned W = 3;

static Value *move(StateBuilder &B, Value *Position) {
  // Clip space is 2 wide and high, and its y axis points up.
  Value *Directions = B.createVector({B.getFloat(1), B.getFloat(-1)});
  Value *Step = B.CreateFDiv(Directions, B.read(StateKey::ViewportSize));
  Value *Offset = B.CreateFMul(Step, B.CreateShuffleVector(Position, {W, W}));
  Value *Moved = B.CreateFAdd(B.createPrefix(Position, 2), Offset);
  return B.CreateShuffleVector(B.CreateShuffleVector(Moved, {0, 1, 0, 1}),
                               Position, {0, 1, 6, 7});
}

Error HalfPixelPass::apply(StateBuilder &B) {
  const unsigned Output = B.IF.findOutput(Builtin::Position);
  if (!B.makesVertices() || Output == Unassigned ||
      !B.Options.mayBeOn(StateKey::HalfPixel))
    return Error::success();
  // Two shaders that agreed on a position must still agree.
  B.setPrecise(true);
  auto Edit = [&] {
    Value *Position = B.loadOutput({Output});
    Value *Moved = move(B, Position);
    B.storeOutput({Output}, B.CreateSelect(B.readIsOn(StateKey::HalfPixel),
                                           Moved, Position));
  };
  return B.forEachEnd(StateKey::HalfPixel, Edit, B.IF.Outputs[Output].Stream);
}
