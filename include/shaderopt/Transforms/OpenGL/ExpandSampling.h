//===- ExpandSampling.h - Lacking samples -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-sampling, which expands the gathers and depth
/// comparisons for which the target's GLSL has no function.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H
#define SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Expands the forms of sampling that the environment lacks. A gather from a 2D
/// texture becomes four samples at level 0. A gather's offset that is large or
/// not constant is added to its coordinates. A depth comparison at an explicit
/// level, in an array or a cube, gets gradients that select that level:
///
///     call @llvm.shader.sample.lod(%t, %s, %coord, %reference, lod: 0.0)
///
/// becomes
///
///     call @llvm.shader.sample.lod(%t, %s, %coord, %reference,
///                                  ddx: <0.0, 0.0>, ddy: <0.0, 0.0>)
class ExpandSamplingPass : public EnvironmentPass<ExpandSamplingPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H
