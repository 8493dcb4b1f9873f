//===- DualSource.h - Dual-source blending ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-dual-source`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_DUALSOURCE_H
#define SHADEROPT_TRANSFORMS_STATE_DUALSOURCE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes a pixel shader's target 1 the second source of target 0, if
/// `dual-source` is on.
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
