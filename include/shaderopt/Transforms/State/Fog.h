//===- Fog.h - Fog ----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-fog, which adds Direct3D 9's vertex and table fog to the end
/// of a pixel shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_FOG_H
#define SHADEROPT_TRANSFORMS_STATE_FOG_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// The varying that takes the fog factor to the pixel shader.
inline constexpr llvm::StringLiteral FogSemantic = "FOG";

/// Blends the colour of target 0 towards `fog-color`, by a factor that `fog`
/// takes from the pixel's depth or from the varying FOG0.
///
/// With `fog=vertex`, the colour `%rgb` is replaced before each `ret`:
///
///     %fog = call float @llvm.shader.input.load(FOG0, 0, 0)
///     %factor = call float @llvm.shader.nclamp(%fog, 0.0, 1.0)
///     %new = call @llvm.shader.mix(%fog_color, %rgb, <%factor, ...>)
///
/// Ensures:  if `fog` may be `vertex`, both stages have FOG0, at `fog-location`
///           unless they had it already. An added output is the alpha of
///           COLOR1, or 1, which means no fog, if the shader lacks that colour.
/// Refuses:  a FOG0 whose location is taken, or that a mesh shader lacks.
class FogPass : public StatePass<FogPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_FOG_H
