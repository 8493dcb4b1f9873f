//===- Simplify.h - Quick clean-up ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-simplify, which folds, deduplicates and removes instructions
/// in one fast pass, the optimizer of `-O1`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_SIMPLIFY_H
#define SHADEROPT_TRANSFORMS_SCALAR_SIMPLIFY_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Does in one walk most of what `early-cse`, `instsimplify`, `simplifycfg` and
/// `dce` find in a front end's output, in a fraction of their time. Unlike
/// those, it also knows the shader operations.
///
/// No float result changes, so two shaders that compute one position in the
/// same way still agree on it.
///
/// For example, a condition that a typeless register kept as a mask,
///
///     %mask = sext i1 %c to i32
///     %test = icmp ne i32 %mask, 0
///     br i1 %test, label %then, label %else
///
/// becomes
///
///     br i1 %c, label %then, label %else
///
/// Ensures:  no block is unreachable. Legal IR stays legal, but may lose its
///           structure.
class SimplifyPass : public llvm::PassInfoMixin<SimplifyPass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_SIMPLIFY_H
