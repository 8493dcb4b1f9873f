//===- DualSource.h - Dual-source blending ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-dual-source, which makes render target 1 the second blend
/// source of target 0.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_DUALSOURCE_H
#define SHADEROPT_TRANSFORMS_STATE_DUALSOURCE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes a pixel shader's target 1 the second source of target 0, if
/// `dual-source` is on.
///
///     before: !{!"location", i32 1, ...}
///     after:  !{!"location", i32 0, !"blend_index", i32 1, ...}
///
/// Requires: pixel outputs have their locations.
/// Ensures:  every colour output has location 0.
/// Refuses:  a shader with other targets, or with these two in one array.
class DualSourcePass : public StatePass<DualSourcePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_DUALSOURCE_H
