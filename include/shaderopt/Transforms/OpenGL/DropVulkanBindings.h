//===- DropVulkanBindings.h - Forgets sets and bindings ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-drop-vulkan-bindings, which removes an input's Vulkan sets
/// and bindings, for OpenGL output.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_DROPVULKANBINDINGS_H
#define SHADEROPT_TRANSFORMS_OPENGL_DROPVULKANBINDINGS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Removes the input's descriptor sets and bindings, since bindings of two sets
/// would collide in OpenGL.
///
///     before: !{!"descriptor", !"sampler", !"set", i32 1, !"binding", i32 0}
///     after:  !{!"descriptor", !"sampler"}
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
