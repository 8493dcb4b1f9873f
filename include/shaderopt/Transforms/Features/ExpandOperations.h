//===- ExpandOperations.h - Expands what is lacking -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-operations, which expands remainders and Direct3D 9's
/// products where the target has no exact form of them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_EXPANDOPERATIONS_H
#define SHADEROPT_TRANSFORMS_FEATURES_EXPANDOPERATIONS_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Replaces remainders and Direct3D 9's products, where the environment has no
/// exact form of them.
///
///     %r = srem i32 %a, %b     gives     %q = sdiv i32 %a, %b
///                                        %p = mul i32 %q, %b
///                                        %r = sub i32 %a, %p
///
/// Ensures:  `srem`, `frem` and the legacy products are left only where they
///           are native. A legacy product is also expanded if it is precise, or
///           if one of its factors needs no guard.
class ExpandOperationsPass : public EnvironmentPass<ExpandOperationsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_EXPANDOPERATIONS_H
