//===- DropResidency.h - Accesses without a status --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-drop-residency, which removes the residency status from
/// texture accesses that do not need it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H
#define SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Removes the residency status from each access whose status is never read. On
/// a device without `sparse` all memory is resident, so it removes every
/// status:
///
///     %both = call {<4 x float>, i32} @llvm.shader.sample.lod(...)
///     %texel = extractvalue %both, 0
///     %status = extractvalue %both, 1
///     %mapped = call i1 @llvm.shader.is.resident(%status)
///
/// becomes, with `true` in place of `%mapped`,
///
///     %texel = call <4 x float> @llvm.shader.sample.lod(...)
class DropResidencyPass : public EnvironmentPass<DropResidencyPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_DROPRESIDENCY_H
