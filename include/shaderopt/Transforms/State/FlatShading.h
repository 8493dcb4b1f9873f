//===- FlatShading.h - Flat shading -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-flat-shading, which applies flat shading to the two colour
/// varyings.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_FLATSHADING_H
#define SHADEROPT_TRANSFORMS_STATE_FLATSHADING_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Takes COLOR0 and COLOR1 from the provoking vertex if `flat-shading` is on.
/// If that state is fixed, the colours become flat. Interpolation cannot be
/// chosen at run time, so otherwise both stages get flat copies, at the
/// locations from `flat-location` on, and
///
///     %c = call @llvm.shader.input.load(COLOR0, 0, 0)
///
/// becomes
///
///     %flat = call @llvm.shader.input.load(FLATCOLOR0, 0, 0)
///     %smooth = call @llvm.shader.input.load(COLOR0, 0, 0)
///     %c = select i1 %flat_shading, %flat, %smooth
///
/// Ensures:  the colours, or their copies, are flat inputs.
/// Refuses:  a copy whose location is taken, and copies in mesh shaders.
class FlatShadingPass : public StatePass<FlatShadingPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_FLATSHADING_H
