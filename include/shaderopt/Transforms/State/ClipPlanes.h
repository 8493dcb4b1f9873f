//===- ClipPlanes.h - User clip planes --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-clip-planes, which computes clip distances from the position
/// and the user clip planes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H
#define SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Writes a clip distance for each plane in the mask `clip-planes`: the dot
/// product of the position and `clip-plane<n>`. These come after the shader's
/// own distances. A mask that is only known at run time takes six. With
/// `clip-planes=1`, this comes before each vertex is emitted:
///
///     %d = call float @llvm.shader.dot(%position, %plane0)
///     call void @llvm.shader.output.store(clip_distance, 0, 0, %d)
///
/// Ensures:  each vertex has its distances when it is emitted.
/// Refuses:  more than eight clip and cull distances, and mesh shaders.
class ClipPlanesPass : public StatePass<ClipPlanesPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_CLIPPLANES_H
