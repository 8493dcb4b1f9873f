//===- GuardControlPoints.h - Guards hull stores ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-guard-control-points, which drops a hull shader's stores to
/// the control points of other invocations.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes a hull shader store only to its own control point. A store to that of
/// another invocation does nothing in the source, and targets cannot express
/// one.
///
///     call void @llvm.shader.output.store(0, 0, 0, %x, %vertex)
///
/// becomes
///
///       %id = call i32 @llvm.shader.input.load(invocation_id, 0, 0)
///       %own = icmp eq i32 %vertex, %id
///       br i1 %own, label %store, label %next
///     store:
///       call void @llvm.shader.output.store(0, 0, 0, %x, %id)
///
/// Ensures:  each store to a control point takes the invocation's id.
class GuardControlPointsPass
    : public llvm::PassInfoMixin<GuardControlPointsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_GUARDCONTROLPOINTS_H
