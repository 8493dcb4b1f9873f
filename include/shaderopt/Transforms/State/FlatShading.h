//===- FlatShading.h - Flat shading -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-flat-shading`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_FLATSHADING_H
#define SHADEROPT_TRANSFORMS_STATE_FLATSHADING_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Takes COLOR0 and COLOR1 from the provoking vertex if `flat-shading` is on.
/// Interpolation cannot be chosen at run time, so unless the state is fixed,
/// both stages get flat copies of the colours from `flat-location` on.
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
