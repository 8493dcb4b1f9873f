//===- FitResources.h - Fits resources to a device --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-fit-resources, which changes how a resource is declared if
/// the device cannot take the usual form.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H
#define SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Declares a resource in another way where the device cannot take the usual
/// one. Root arguments that are too large for push constants become a uniform
/// buffer, at binding 0 of set 2. A uniform buffer that was enlarged, so that
/// an index may run past its declared end, is cut to the device's limit. One
/// that is still too large becomes a storage buffer:
///
///     before: !{!"descriptor", !"uniform_buffer", !"size", i32 65536, ...}
///     after:  !{!"descriptor", !"storage_buffer", !"size", i32 65536, ...}
///
/// If the device cannot read a storage image without a format, an image that
/// the source promises to have one 32-bit component gets that format.
class FitResourcesPass : public EnvironmentPass<FitResourcesPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H
