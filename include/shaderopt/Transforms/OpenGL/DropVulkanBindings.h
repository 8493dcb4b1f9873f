//===- DropVulkanBindings.h - Forgets sets and bindings ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-drop-vulkan-bindings.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_DROPVULKANBINDINGS_H
#define SHADEROPT_TRANSFORMS_OPENGL_DROPVULKANBINDINGS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Removes what an input says about binding in Vulkan, since two of its sets
/// would collide in OpenGL.
///
/// Ensures:  no resource has a set or a binding, and push constants are a
///           uniform buffer.
class DropVulkanBindingsPass
    : public llvm::PassInfoMixin<DropVulkanBindingsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_DROPVULKANBINDINGS_H
