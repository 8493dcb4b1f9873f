//===- InitializePosition.h - Complete the position -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-initialize-position, which gives the components of the
/// position that a shader leaves unwritten the defaults (0, 0, 0, 1).
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H
#define SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives the position the initial value (0, 0, 0, 1), as it has on the hardware
/// that Direct3D and Maxwell shaders were written for. A shader that has only
///
///     call void @llvm.shader.output.store(position, 0, 0, float %x)
///
/// gets these at its start, and a geometry shader also after each vertex:
///
///     call void @llvm.shader.output.store(position, 0, 1, float 0.0)
///     call void @llvm.shader.output.store(position, 0, 2, float 0.0)
///     call void @llvm.shader.output.store(position, 0, 3, float 1.0)
///
/// Ensures:  the position is fully written when its vertex is emitted. In a
///           mesh shader, that holds for each vertex of which any part is
///           written. A shader that always writes all of it is unchanged.
class InitializePositionPass
    : public llvm::PassInfoMixin<InitializePositionPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H
