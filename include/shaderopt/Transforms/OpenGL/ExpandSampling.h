//===- ExpandSampling.h - Lacking samples -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-expand-sampling.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H
#define SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Writes the forms of sampling that the environment lacks in terms of others.
///
/// - A gather from a 2D texture becomes four samples at level 0.
/// - A gather's varying or large offset moves its coordinates instead.
/// - A depth comparison in an array or a cube gets derivatives that choose the
///   level that it asks for.
///
///     sample.lod(%t, %s, %coord, %reference, lod: 0.0)
///     sample.lod(%t, %s, %coord, %reference, ddx: zeroinitializer, ddy: ...)
class ExpandSamplingPass : public EnvironmentPass<ExpandSamplingPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_EXPANDSAMPLING_H
