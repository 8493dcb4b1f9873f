//===- ExposeLoopBounds.h - Helps drivers to unroll -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expose-loop-bounds, which rewrites the exit test of a
/// counted loop so that drivers find its iteration count.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_EXPOSELOOPBOUNDS_H
#define SHADEROPT_TRANSFORMS_SCALAR_EXPOSELOOPBOUNDS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A loop such as `for (i = 0; i < 4 && !found; ++i)` runs at most four times.
/// Mesa's compilers see that, and unroll it, only if the loop is left when the
/// negation of the whole test is true. This pass gives the test that form.
///
///     %go = and i1 %below, %missing
///     br i1 %go, label %body, label %exit
///
/// becomes
///
///     %stop = xor i1 %go, true
///     br i1 %stop, label %exit, label %body
///
/// `shader-simplify` undoes this.
class ExposeLoopBoundsPass : public llvm::PassInfoMixin<ExposeLoopBoundsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_EXPOSELOOPBOUNDS_H
