//===- LowerState.h - Replacing state operations ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-lower-state, which replaces each `state` operation with a
/// constant, a specialization constant or a uniform load.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_LOWERSTATE_H
#define SHADEROPT_TRANSFORMS_STATE_LOWERSTATE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Gives a value to the state that a shader reads itself, such as the sample
/// count and the bump matrices.
///
///     %n = call i32 @llvm.shader.state(sample-count)
///
/// becomes the constant 4 with `sample-count=4`, and with `sample-count=spec:7`
///
///     %n = call i32 @llvm.shader.spec.constant(0)
///
/// Ensures:  no `state` operation is left, and the interface names no state.
///           With `keep-sample-count`, a sample count that is not set stays.
/// Refuses:  an unknown name, or a type that is not the state's.
class LowerStatePass : public StatePass<LowerStatePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_LOWERSTATE_H
