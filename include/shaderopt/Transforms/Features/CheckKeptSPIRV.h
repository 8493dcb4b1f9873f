//===- CheckKeptSPIRV.h - Drops stale SPIR-V --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-check-kept-spirv, which decides which declarations of a
/// SPIR-V input the output can repeat unchanged.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_CHECKKEPTSPIRV_H
#define SHADEROPT_TRANSFORMS_FEATURES_CHECKKEPTSPIRV_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Decides how much of the kept SPIR-V the output repeats. It drops the
/// declarations of the inputs, outputs, resources and modes that a pass has
/// changed. It drops everything for another language, for an earlier version,
/// and for a device that lacks a declared capability. If a snippet needs what
/// is dropped, the shader is refused.
class CheckKeptSPIRVPass : public EnvironmentPass<CheckKeptSPIRVPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_CHECKKEPTSPIRV_H
