//===- ClipPlanes.h - User clip planes --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-clip-planes`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H
#define SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Gives each plane in the mask `clip-planes` a clip distance: the dot product
/// of the position and `clip-plane<n>`. They follow the shader's own distances.
/// A mask that is not fixed takes six.
///
/// Ensures:  each vertex has its distances when it is handed on.
/// Refuses:  more than eight clip and cull distances, and mesh shaders.
class ClipPlanesPass : public StatePass<ClipPlanesPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H
