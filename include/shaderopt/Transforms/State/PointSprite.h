//===- PointSprite.h - Point sprites ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-point-sprite`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H
#define SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Replaces each TEXCOORD input of a pixel shader with (s, t, 0, 0), the place
/// within the point, if `point-sprite` is on.
///
/// Ensures:  if the state is fixed on, no float TEXCOORD input is read.
class PointSpritePass : public StatePass<PointSpritePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H
