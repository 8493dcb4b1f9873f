//===- DropResidency.h - Accesses without a status --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-drop-residency`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H
#define SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Takes the status from each access of which nothing reads it. On a device
/// without `sparse`, all memory is mapped, so that holds for every access.
///
///     %both = sample.lod(...)             %texel = sample.lod(...)
///     %texel = extractvalue %both, 0
///     %status = extractvalue %both, 1
///     %mapped = is.resident(%status)      %mapped = true
class DropResidencyPass : public EnvironmentPass<DropResidencyPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H
