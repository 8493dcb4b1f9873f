//===- Fog.h - Fog ----------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-fog`.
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
/// Ensures:  if `fog` may be `vertex`, both stages have FOG0, at `fog-location`
///           unless they had it already. Such an output is the alpha of
///           COLOR1, or without that colour 1: no fog.
/// Refuses:  a FOG0 whose location is taken, or that a mesh shader lacks.
class FogPass : public StatePass<FogPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_FOG_H
