//===- LowerInstanceIndex.h - Counts instances as OpenGL does ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-lower-instance-index.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// OpenGL counts instances from zero, and Vulkan from the base instance.
///
/// Ensures:  `instance_index` is not read. It has become `instance_id` plus
///           `base_instance`, or `instance_id` alone where the shader subtracts
///           the base again. Where draws have no base instance, that is 0.
class LowerInstanceIndexPass : public EnvironmentPass<LowerInstanceIndexPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H
