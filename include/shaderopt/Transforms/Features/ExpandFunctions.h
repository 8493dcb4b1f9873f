//===- ExpandFunctions.h - Lacking functions --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-functions, which expands the bit, packing and float
/// functions that the target's language lacks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_EXPANDFUNCTIONS_H
#define SHADEROPT_TRANSFORMS_FEATURES_EXPANDFUNCTIONS_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Expands the functions that the environment's language lacks: those on bit
/// fields and packed numbers, the upper half of a product, `ldexp` and `fma`.
///
///     %r = call i32 @llvm.shader.bit.uextract(%x, 4, 8)
///
/// becomes
///
///     %s = lshr i32 %x, 4
///     %r = and i32 %s, 255
///
/// If the language has no coarse and fine derivatives, a coarse one becomes the
/// plain derivative.
class ExpandFunctionsPass : public EnvironmentPass<ExpandFunctionsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_EXPANDFUNCTIONS_H
