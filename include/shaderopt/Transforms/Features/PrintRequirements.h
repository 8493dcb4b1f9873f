//===- PrintRequirements.h - Prints the needs -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-print-requirements, which prints the features and limits
/// that a shader needs of a device.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_PRINTREQUIREMENTS_H
#define SHADEROPT_TRANSFORMS_FEATURES_PRINTREQUIREMENTS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Prints to standard error the features that legal IR needs, and what it takes
/// of each limit, and changes nothing.
///
///     feature float64: shaderFloat64
///     limit maxComputeWorkGroupInvocations: 64
class PrintRequirementsPass : public EnvironmentPass<PrintRequirementsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_PRINTREQUIREMENTS_H
