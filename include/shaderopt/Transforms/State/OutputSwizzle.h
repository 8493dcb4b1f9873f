//===- OutputSwizzle.h - Output swizzles ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-output-swizzle, which swizzles the colour outputs at the end
/// of a pixel shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_OUTPUTSWIZZLE_H
#define SHADEROPT_TRANSFORMS_STATE_OUTPUTSWIZZLE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Rearranges the components of render target n as `output-swizzle<n>` says,
/// for a host that emulates one format with another. With
/// `output-swizzle0=bgr1`,
///
///     call void @llvm.shader.output.store(0, 0, 0, <%r, %g, %b, %a>)
///
/// becomes
///
///     call void @llvm.shader.output.store(0, 0, 0, <%b, %g, %r, 1.0>)
///
/// Requires: pixel outputs have their locations.
/// Ensures:  a swizzled output has four components. Those that the shader did
///           not have count as (0, 0, 0, 1).
/// Refuses:  a swizzled target that is split among several outputs.
class OutputSwizzlePass : public StatePass<OutputSwizzlePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_OUTPUTSWIZZLE_H
