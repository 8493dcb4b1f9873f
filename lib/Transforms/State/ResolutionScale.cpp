//===- ResolutionScale.cpp - Draws to a scaled target ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Divides the pixel's position by the scale of an upscaled render target.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/ResolutionScale.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

Error ResolutionScalePass::apply(StateBuilder &B) {
  if (B.mayScale(StateKey::ResolutionScale))
    for (const unsigned Axis : {0, 1})
      B.editInput(Builtin::FragCoord, Axis, [&](Value *V) {
        return B.CreateFDiv(V, B.read(StateKey::ResolutionScale));
      });
  return Error::success();
}
