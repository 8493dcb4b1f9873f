//===- LowerInstanceIndex.h - Counts instances as OpenGL does ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-lower-instance-index, which computes Vulkan's instance index
/// from OpenGL's instance id.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Replaces `instance_index`. Vulkan counts instances from the base instance,
/// and OpenGL from zero.
///
///     %i = call i32 @llvm.shader.input.load(instance_index, 0, 0)
///
/// becomes
///
///     %id = call i32 @llvm.shader.input.load(instance_id, 0, 0)
///     %base = call i32 @llvm.shader.input.load(base_instance, 0, 0)
///     %i = add i32 %id, %base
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
