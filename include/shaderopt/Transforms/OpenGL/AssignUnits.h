//===- AssignUnits.h - Binds resources for OpenGL ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-assign-units.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_ASSIGNUNITS_H
#define SHADEROPT_TRANSFORMS_OPENGL_ASSIGNUNITS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Numbers the resources that have no binding yet, for OpenGL. Uniform blocks,
/// storage blocks, texture units and image units are each shared by the whole
/// pipeline, so each stage has its own range of them.
///
/// Requires: samplers are combined.
/// Ensures:  each resource that is used has set 0, and a binding for each of
///           its elements.
/// Refuses:  an unbounded array, and more resources than the stage has room
///           for.
class AssignUnitsPass : public EnvironmentPass<AssignUnitsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Ensures = {Legal::Bindings};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_ASSIGNUNITS_H
