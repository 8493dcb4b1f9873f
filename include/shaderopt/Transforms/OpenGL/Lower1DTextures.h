//===- Lower1DTextures.h - 1D as 2D -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-lower-1d-textures, which turns 1D textures and images into
/// 2D ones, for OpenGL ES.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes each 1D texture and image a 2D one that is one texel high, for OpenGL
/// ES. A sample reads the middle of that row, so that no border is mixed in.
///
///     call @llvm.shader.sample(%t, %s, %u)
///     call @llvm.shader.texel.load(%t, %x)
///
/// becomes
///
///     call @llvm.shader.sample(%t, %s, <%u, 0.5>)
///     call @llvm.shader.texel.load(%t, <%x, 0>)
class Lower1DTexturesPass : public llvm::PassInfoMixin<Lower1DTexturesPass> {
public:
  static constexpr LegalSet Requires = {Legal::Handles};
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H
