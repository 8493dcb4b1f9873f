//===- ResolutionScale.h - Draws to a scaled target -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-resolution-scale, which divides the pixel's position by the
/// scale of an upscaled render target.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_RESOLUTIONSCALE_H
#define SHADEROPT_TRANSFORMS_STATE_RESOLUTIONSCALE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Divides x and y of `frag_coord` by `resolution-scale`, so that a shader sees
/// the resolution that it was written for. With a scale of 2,
///
///     %x = call float @llvm.shader.input.load(frag_coord, 0, 0)
///
/// becomes
///
///     %host = call float @llvm.shader.input.load(frag_coord, 0, 0)
///     %x = fdiv float %host, 2.0
class ResolutionScalePass : public StatePass<ResolutionScalePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_RESOLUTIONSCALE_H
