//===- FlipPointCoord.h - A point's origin ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-flip-point-coord, which flips the y of the point coordinate,
/// for OpenGL.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_FLIPPOINTCOORD_H
#define SHADEROPT_TRANSFORMS_OPENGL_FLIPPOINTCOORD_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Flips the y of `point_coord`. In Vulkan it grows with the framebuffer's
/// rows, and in OpenGL by default against them.
///
///     %y = call float @llvm.shader.input.load(point_coord, 0, 1)
///
/// becomes
///
///     %host = call float @llvm.shader.input.load(point_coord, 0, 1)
///     %y = fsub float 1.0, %host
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
