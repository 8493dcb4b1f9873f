//===- FlipPointCoord.h - A point's origin ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-flip-point-coord.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_FLIPPOINTCOORD_H
#define SHADEROPT_TRANSFORMS_OPENGL_FLIPPOINTCOORD_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Vulkan's point coordinates grow with the framebuffer's rows, and by default
/// OpenGL's run against them.
///
/// Ensures:  each read of `point_coord` gives 1 - y. A second run changes
///           nothing.
class FlipPointCoordPass : public llvm::PassInfoMixin<FlipPointCoordPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_FLIPPOINTCOORD_H
