//===- AssignUnits.h - Binds resources for OpenGL ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-assign-units, which gives each resource that lacks one an
/// OpenGL binding point or unit.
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
/// A vertex shader's first uniform block, in OpenGL 4.5:
///
///     before: !{!"descriptor", !"uniform_buffer", ...}
///     after:  !{!"descriptor", !"uniform_buffer", ..., !"binding", i32 16}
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
