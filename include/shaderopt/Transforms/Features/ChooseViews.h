//===- ChooseViews.h - How buffers are declared -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-choose-views, which chooses whether the output declares each
/// buffer with its members or as a plain array.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_CHOOSEVIEWS_H
#define SHADEROPT_TRANSFORMS_FEATURES_CHOOSEVIEWS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// An access to a buffer names only bytes. The output keeps the members that
/// the source declared if its language can place them and the accesses fall on
/// them. Otherwise the buffer is an array, of the type that needs the fewest
/// casts.
///
///     %v = call <4 x float> @llvm.shader.buffer.load.v4f32.buffer(...)
///
/// gives a constant buffer of 64 bytes without members
///
///     !"view", !{!"scalar", !"f32", !"width", i32 4, !"size", i32 64}
///
/// Ensures:  each buffer has its BufferView. The source's layout stays as it
///           is, for the reflection.
class ChooseViewsPass : public EnvironmentPass<ChooseViewsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = {Legal::Handles, Legal::Buffers};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_CHOOSEVIEWS_H
