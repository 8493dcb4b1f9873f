//===- InitializePosition.h - Complete the position -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-initialize-position.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H
#define SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes each position start as (0, 0, 0, 1), as it does on the hardware that
/// Direct3D and Maxwell shaders were written for. A shader that has only
///
///     call void @shader.output.store.f32(i32 0, i32 0, i32 0, float %x)
///
/// gets these at its start, and a geometry shader also after each vertex:
///
///     call void @shader.output.store.f32(i32 0, i32 0, i32 1, float 0.0)
///     call void @shader.output.store.f32(i32 0, i32 0, i32 2, float 0.0)
///     call void @shader.output.store.f32(i32 0, i32 0, i32 3, float 1.0)
///
/// Ensures:  a position output is whole when its vertex is finished; in a mesh
///           shader, that holds for each vertex of which any part is written.
///           A shader that always writes all of it is as it was.
class InitializePositionPass
    : public llvm::PassInfoMixin<InitializePositionPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_INITIALIZEPOSITION_H
