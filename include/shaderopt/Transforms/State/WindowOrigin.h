//===- WindowOrigin.h - Counts rows from the bottom -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-window-origin`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H
#define SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes y of `frag_coord` and of `sample_position` count from the other edge
/// if `window-origin` is `lower_left`.
///
///     %y = input.load(frag_coord, 1)      %host = input.load(frag_coord, 1)
///                                         %y = fsub float %height, %host
class WindowOriginPass : public StatePass<WindowOriginPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_WINDOWORIGIN_H
