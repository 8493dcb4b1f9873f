//===- AssumeImageFormats.h - Image formats ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-assume-image-formats, which gives a format to each storage
/// image that lacks one, for OpenGL ES.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H
#define SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives each storage image that is used a format, which OpenGL ES needs even
/// for stores. An image with atomics has one 32-bit component. For any other
/// image the pass guesses, and warns: one such component if each store writes
/// the same value to all four, and otherwise four.
///
///     before: !{!"descriptor", !"storage_image", ...}
///     after:  !{!"descriptor", !"storage_image", ..., !"format", !"rgba32f"}
class AssumeImageFormatsPass
    : public llvm::PassInfoMixin<AssumeImageFormatsPass> {
public:
  static constexpr LegalSet Requires = {Legal::Handles};
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_ASSUMEIMAGEFORMATS_H
