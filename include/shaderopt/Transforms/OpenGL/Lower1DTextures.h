//===- Lower1DTextures.h - 1D as 2D -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-lower-1d-textures.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes each 1D texture and image a 2D one that is one texel high, for OpenGL
/// ES. A sample aims at the middle of that row, so that no border is mixed in.
///
///     sample(%t, %s, %u)       becomes     sample(%t, %s, <%u, 0.5>)
///     texel.load(%t, %x)       becomes     texel.load(%t, <%x, 0>)
class Lower1DTexturesPass : public llvm::PassInfoMixin<Lower1DTexturesPass> {
public:
  static constexpr LegalSet Requires = {Legal::Handles};
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWER1DTEXTURES_H
