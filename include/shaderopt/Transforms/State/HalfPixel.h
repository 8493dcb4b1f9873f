//===- HalfPixel.h - The half-pixel offset ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-half-pixel, which moves the position by half a pixel, to
/// match Direct3D 9's pixel centres.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H
#define SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Moves the position right and down by half a pixel of `viewport-size` if
/// `half-pixel` is on, since Direct3D 9 has its pixel centres at whole numbers.
///
/// Before each vertex is emitted, the position's `%xy` is replaced:
///
///     %step = fdiv <2 x float> <1.0, -1.0>, %viewport_size
///     %offset = fmul <2 x float> %step, <%w, %w>
///     %moved = fadd <2 x float> %xy, %offset
///
/// Ensures:  each vertex has been moved when it is emitted.
/// Refuses:  mesh shaders.
class HalfPixelPass : public StatePass<HalfPixelPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H
