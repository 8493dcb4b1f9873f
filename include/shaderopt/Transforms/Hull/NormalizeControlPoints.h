//===- NormalizeControlPoints.h ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-normalize-control-points, which inlines a hull shader's
/// control-point phase into its entry point, or adds a pass-through phase.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H
#define SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes invocation n of a hull shader compute control point n. Without a
/// control-point phase, the entry point starts with this for each output:
///
///     %id = call i32 @llvm.shader.input.load(invocation_id, 0, 0)
///     %v = call <4 x float> @llvm.shader.input.load(0, 0, 0, %id)
///     call void @llvm.shader.output.store(0, 0, 0, %v, %id)
///
/// Requires: the phases are functions, as IR/HullPhases.h describes.
/// Ensures:  the entry point starts with the inlined control-point phase, and
///           that function is gone. If there was none, each output is a copy of
///           the input at its location, and reads of control-point outputs read
///           those inputs.
/// Refuses:  a phase of another type, or with a caller; two such phases.
class NormalizeControlPointsPass
    : public llvm::PassInfoMixin<NormalizeControlPointsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H
