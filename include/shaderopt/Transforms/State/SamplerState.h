//===- SamplerState.h - Dimensions and comparisons of samplers --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-sampler-state, which gives Direct3D 9's samplers the
/// dimension and depth comparison that the pipeline state says.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_SAMPLERSTATE_H
#define SHADEROPT_TRANSFORMS_STATE_SAMPLERSTATE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Gives sampler n its `sampler-dimension<n>`, `sampler-shadow<n>`,
/// `sampler-depth-bits<n>` and `sampler-gather<n>`. Only 2D
/// samplers compare, with the third coordinate. State that is not fixed adds a
/// resource for each other shape, such as `s0.cube`, and chooses by a branch.
///
/// With `sampler-shadow0=on`,
///
///     %texel = call @llvm.shader.sample.open(%s0, <%u, %v, %z, %w>)
///
/// becomes
///
///     %r = call float @llvm.shader.sample(%s0, token none, <%u, %v>, %z)
///     %texel = <%r, %r, %r, %r>
///
/// Requires: each `sample.open` has its texture straight from `handle`.
/// Ensures:  no `sample.open` is left.
/// Refuses:  a sampler that other operations use too, and a comparison that is
///           fixed on for a sampler that is fixed to be 3D or a cube.
class SamplerStatePass : public StatePass<SamplerStatePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_SAMPLERSTATE_H
