//===- NormalizeCoordinates.h - Samples by texels ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-normalize-coordinates`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_NORMALIZECOORDINATES_H
#define SHADEROPT_TRANSFORMS_STATE_NORMALIZECOORDINATES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Divides the coordinates and gradients with which a texture is sampled by its
/// size, if its `texture-unnormalized` is on.
///
///                                         %size = texture.size(%t, 0)
///     sample(%t, %texels)                 sample(%t, %texels / %size)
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
