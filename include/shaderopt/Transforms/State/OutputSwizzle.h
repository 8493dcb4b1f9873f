//===- OutputSwizzle.h - Output swizzles ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-output-swizzle`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_OUTPUTSWIZZLE_H
#define SHADEROPT_TRANSFORMS_STATE_OUTPUTSWIZZLE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Rearranges the components of target n as `output-swizzle<n>` says, for a
/// host that stands in for one format with another.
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
