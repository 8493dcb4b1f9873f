//===- GuardAccesses.h - Checks bounds in code ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-guard-accesses.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H
#define SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Keeps the promise of robust access on a device that does not. Each access
/// of a storage buffer, a texel buffer or an image compares its address with
/// the size: past the end, a load gives 0 and a store does nothing. A shader
/// cannot ask for the size of a uniform buffer, so those stay as they are.
class GuardAccessesPass : public EnvironmentPass<GuardAccessesPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H
