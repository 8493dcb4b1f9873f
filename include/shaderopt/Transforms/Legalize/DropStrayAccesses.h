//===- DropStrayAccesses.h - Constant indices past the end ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-drop-stray-accesses, which removes accesses whose constant
/// index is out of bounds.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Removes constant indices that are out of bounds, which targets reject. They
/// arise when a pass folds an index in code that never runs. Such a store to a
/// varying is erased, such a load gives 0, and such a handle or ray query takes
/// element 0. A mesh shader's output counts are clamped to the declared
/// maximum. For an array of four textures,
///
///     %t = call @llvm.shader.handle(0, 7, false)
///
/// becomes
///
///     %t = call @llvm.shader.handle(0, 0, false)
///
/// The pass changes no blocks. It runs after `shader-structurize`, which can
/// produce such constants too.
///
/// Ensures:  each constant row, vertex and element is in range.
class DropStrayAccessesPass
    : public llvm::PassInfoMixin<DropStrayAccessesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H
