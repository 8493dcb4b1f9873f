//===- DropStrayAccesses.h - Constant indices past the end ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the constant indices that are out of range.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A pass may find that an index is a constant past the end, in code that never
/// runs. Targets cannot say that. So such a store to a varying goes, such a
/// load gives 0, and such a handle or ray query becomes element 0. A mesh
/// shader's count of outputs becomes the most that it declares.
///
/// It changes no blocks, and runs after `shader-structurize`, which can make
/// such constants too.
///
/// Ensures: each constant row, vertex and element is in range.
class DropStrayAccessesPass
    : public llvm::PassInfoMixin<DropStrayAccessesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_DROPSTRAYACCESSES_H
