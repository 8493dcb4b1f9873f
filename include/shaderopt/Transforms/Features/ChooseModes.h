//===- ChooseModes.h - Chooses execution modes ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-choose-modes, which chooses the execution modes for NaNs,
/// denormals and reconvergence that the output declares.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_CHOOSEMODES_H
#define SHADEROPT_TRANSFORMS_FEATURES_CHOOSEMODES_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// A driver may take `x - x` for 0 unless it is told to keep NaNs, and may let
/// helper lanes skip a wave operation unless it is told to reconverge. This
/// pass adds those modes to the interface, and removes the modes that the
/// environment or the device lacks.
///
///     %y = fsub float %x, %x     gives     !"nan_widths", i32 32
///
/// Ensures:  NaNs are kept at each width that has precise arithmetic without
///           `nsz`, and NaNs and denormals wherever the interface's promises
///           need them. Under `VisibleNaNs`, arithmetic whose result is tested
///           for NaN is precise. A shader with a wave operation reconverges
///           maximally if the device is known to be able to.
class ChooseModesPass : public EnvironmentPass<ChooseModesPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_CHOOSEMODES_H
