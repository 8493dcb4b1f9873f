//===- WindowOrigin.h - Counts rows from the bottom -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-window-origin, which moves the origin of the pixel's
/// position to the lower left corner.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H
#define SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes the y of `frag_coord` and of `sample_position` count from the other
/// edge if `window-origin` is `lower_left`.
///
///     %y = call float @llvm.shader.input.load(frag_coord, 0, 1)
///
/// becomes
///
///     %host = call float @llvm.shader.input.load(frag_coord, 0, 1)
///     %y = fsub float %height, %host
class WindowOriginPass : public StatePass<WindowOriginPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H
