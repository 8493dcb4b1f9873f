//===- NormalizeControlPoints.h ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Places the control-point phase.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H
#define SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes a hull shader's invocation compute the control point of its number.
///
/// Requires: the phases are functions, as IR/HullPhases.h describes.
/// Ensures:  the entry point starts with the control-point phase, whose
///           instance is the invocation, and that function is gone. If there
///           was none, each output is a copy of the input in its place, and
///           reads of control-point outputs read those inputs.
/// Refuses:  a phase of another type, or with a caller; two such phases.
class NormalizeControlPointsPass
    : public llvm::PassInfoMixin<NormalizeControlPointsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_HULL_NORMALIZECONTROLPOINTS_H
