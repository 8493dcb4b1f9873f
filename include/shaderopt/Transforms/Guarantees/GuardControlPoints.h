//===- GuardControlPoints.h - Guards hull stores ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-guard-control-points.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A hull shader's store to the control point of another invocation does
/// nothing, and targets cannot express one.
///
/// Ensures: each store to a control point takes the invocation's id.
class GuardControlPointsPass
    : public llvm::PassInfoMixin<GuardControlPointsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H
