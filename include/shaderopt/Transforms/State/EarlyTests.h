//===- EarlyTests.h - Tests depth before shading ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-early-tests, which makes the depth and stencil tests run
/// before a pixel shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_EARLYTESTS_H
#define SHADEROPT_TRANSFORMS_STATE_EARLYTESTS_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes the depth and stencil tests come before a pixel shader if
/// `early-tests` is on. The interface gains `!"early_tests", i1 true`.
class EarlyTestsPass : public StatePass<EarlyTestsPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_EARLYTESTS_H
