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

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// OpenGL counts instances from zero, and Vulkan from the base instance.
///
/// Ensures:  `instance_index` is not read. It has become `instance_id` plus
///           `base_instance`, or `instance_id` alone where the shader subtracts
///           the base again.
class LowerInstanceIndexPass
    : public llvm::PassInfoMixin<LowerInstanceIndexPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWERINSTANCEINDEX_H
