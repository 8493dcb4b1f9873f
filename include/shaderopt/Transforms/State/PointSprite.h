//===- PointSprite.h - Point sprites ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-point-sprite, which replaces texture coordinates with the
/// point coordinate, for point sprites.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H
#define SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Replaces each TEXCOORD input of a pixel shader with (s, t, 0, 0), the
/// pixel's position within the point, if `point-sprite` is on.
///
///     %u = call float @llvm.shader.input.load(TEXCOORD0, 0, 0)
///
/// becomes
///
///     %u = call float @llvm.shader.input.load(point_coord, 0, 0)
///
/// Ensures:  if the state is fixed on, no float TEXCOORD input is read.
class PointSpritePass : public StatePass<PointSpritePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_POINTSPRITE_H
