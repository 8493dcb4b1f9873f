//===- AssumeImageFormats.h - Image formats ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-assume-image-formats.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H
#define SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives each storage image that is used a format, which OpenGL ES must know
/// even for stores. An image with atomics has one 32-bit component. For any
/// other the pass guesses, and warns: one such component if each store repeats
/// one value, and else four.
///
///     !"type", !"f32"     becomes     !"type", !"f32", !"format", !"rgba32f"
class AssumeImageFormatsPass
    : public llvm::PassInfoMixin<AssumeImageFormatsPass> {
public:
  static constexpr LegalSet Requires = {Legal::Handles};
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H
