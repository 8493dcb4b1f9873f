//===- AlphaTest.h - The alpha test -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-alpha-test, which adds the fixed-function alpha test to the
/// end of a pixel shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_ALPHATEST_H
#define SHADEROPT_TRANSFORMS_STATE_ALPHATEST_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Discards a pixel whose alpha in target 0 fails the comparison `alpha-test`
/// with `alpha-ref`, after both are rounded to `alpha-bits` if that is not 0.
/// A target of fewer than four components has an alpha of 1.
///
/// With `alpha-test=greater;alpha-ref=0.5`, this comes before each `ret`:
///
///       %fails = fcmp ule float %alpha, 0.5
///       br i1 %fails, label %discard, label %return
///     discard:
///       call void @llvm.shader.discard()
///
/// Ensures:  the test is the last thing before each return.
class AlphaTestPass : public StatePass<AlphaTestPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_ALPHATEST_H
