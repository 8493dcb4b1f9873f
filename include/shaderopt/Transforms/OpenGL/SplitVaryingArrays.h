//===- SplitVaryingArrays.h - Indexes varyings by constants -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-varying-arrays, which replaces run-time indices into
/// arrays of varyings with constant ones, for OpenGL.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_SPLITVARYINGARRAYS_H
#define SHADEROPT_TRANSFORMS_OPENGL_SPLITVARYINGARRAYS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Whether \p V goes from one stage to another, and the two may declare it
/// differently.
bool isLinkedBySemantic(const Varying &V, Stage S, bool IsOutput);

/// Whether \p Kind is the array of clip or cull distances.
inline bool isDistance(Builtin Kind) {
  return Kind == Builtin::ClipDistance || Kind == Builtin::CullDistance;
}

/// OpenGL links an array only with the same array, but stages that are matched
/// by semantic may each group their locations in their own way. This pass makes
/// rows constant, so that the writer can declare each location by itself. A
/// load selects among all rows, and a store branches.
///
///     %x = call float @llvm.shader.input.load(0, %row, 0)
///
/// becomes, for two rows,
///
///     %x0 = call float @llvm.shader.input.load(0, 0, 0)
///     %second = icmp eq i32 %row, 1
///     %x1 = call float @llvm.shader.input.load(0, 1, 0)
///     %x = select i1 %second, float %x1, float %x0
///
/// Ensures:  these are constants: the row of a varying that is linked by
///           semantic; the row of the clip and cull distances in an array of
///           vertices, which have no declared size; and the vertex of a
///           geometry shader's input, since Mesa 26 otherwise reads 0. Without
///           enhanced layouts, so is the row of every varying that is not a
///           built-in.
class SplitVaryingArraysPass : public EnvironmentPass<SplitVaryingArraysPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_SPLITVARYINGARRAYS_H
