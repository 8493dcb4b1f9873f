//===- FitResources.h - Fits resources to a device --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-fit-resources.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H
#define SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Declares a resource in another way where the device cannot take the usual
/// one:
///
/// - Root arguments that are too large for push constants become a uniform
///   buffer, at binding 0 of set 2.
/// - A uniform buffer that is declared larger than the source's, so that an
/// index
///   may go past its end, is only as large as the limit.
/// - A uniform buffer that is still too large becomes a storage buffer.
/// - A storage image that must have one 32-bit component gets that format, if
///   the device cannot read without one.
class FitResourcesPass : public EnvironmentPass<FitResourcesPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_FITRESOURCES_H
