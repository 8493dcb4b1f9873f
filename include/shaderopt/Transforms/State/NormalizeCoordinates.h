//===- NormalizeCoordinates.h - Samples by texels ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-normalize-coordinates, which emulates unnormalized texture
/// coordinates by dividing them by the texture's size.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_NORMALIZECOORDINATES_H
#define SHADEROPT_TRANSFORMS_STATE_NORMALIZECOORDINATES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Divides the coordinates and gradients with which a texture is sampled by its
/// size, if its `texture-unnormalized` is on.
///
///     %texel = call @llvm.shader.sample(%t, %s, %xy)
///
/// becomes, one component at a time,
///
///     %size = call <2 x i32> @llvm.shader.texture.size(%t, 0)
///     %uv = fdiv %xy, (uitofp %size)
///     %texel = call @llvm.shader.sample(%t, %s, %uv)
///
/// Requires: each handle comes straight from its resource.
/// Refuses:  more textures than have state.
class NormalizeCoordinatesPass : public StatePass<NormalizeCoordinatesPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_NORMALIZECOORDINATES_H
