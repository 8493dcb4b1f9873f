//===- SplitVaryingArrays.h - Indexes varyings by constants -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-split-varying-arrays.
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
/// by semantic may each group their locations in their own way. This lets the
/// target declare each location by itself.
///
/// Ensures:  the row of a varying that is linked by semantic is a constant. A
///           read selects among all rows, and a write branches. So is the row
///           of the distances in an array of vertices, which have no declared
///           size, and the vertex of a geometry shader's input: Mesa 26 reads 0
///           otherwise. Without enhanced layouts, every row is a constant.
class SplitVaryingArraysPass : public EnvironmentPass<SplitVaryingArraysPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_SPLITVARYINGARRAYS_H
