//===- WindowOrigin.cpp - Counts rows from the bottom ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves the origin of the pixel's position to the lower left corner.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/WindowOrigin.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

Error WindowOriginPass::apply(StateBuilder &B) {
  if (!B.Options.mayBeOn(StateKey::WindowOrigin))
    return Error::success();
  const auto Mirror = [&](Value *Height, Value *Y) {
    Value *Mirrored = B.CreateFSub(Height, Y);
    return B.CreateSelect(B.readIsOn(StateKey::WindowOrigin), Mirrored, Y);
  };
  B.editInput(Builtin::FragCoord, 1, [&](Value *Y) {
    return Mirror(B.createComponent(B.read(StateKey::ViewportSize), 1), Y);
  });
  B.editInput(Builtin::SamplePosition, 1,
              [&](Value *Y) { return Mirror(B.getFloat(1), Y); });
  return Error::success();
}
