//===- HalfPixel.h - The half-pixel offset ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-half-pixel`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H
#define SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Moves the position right and down by half a pixel of `viewport-size` if
/// `half-pixel` is on, since Direct3D 9 has its pixel centres at whole numbers.
///
/// Ensures:  each vertex has been moved when it is handed on.
/// Refuses:  mesh shaders.
class HalfPixelPass : public StatePass<HalfPixelPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_HALFPIXEL_H
