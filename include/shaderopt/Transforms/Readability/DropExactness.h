//===- DropExactness.h - Gives up exact results -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-drop-exactness, which replaces exact arithmetic with the
/// plain operations that a person would write, for `--for-reading`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_READABILITY_DROPEXACTNESS_H
#define SHADEROPT_TRANSFORMS_READABILITY_DROPEXACTNESS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Applies `--for-reading`. It replaces whatever keeps a source's rounding, its
/// NaNs and its infinities with the plain operation that a person would write.
///
///     %p = call @llvm.shader.legacy.mul(%x, %y)
///     %m = call @llvm.minimumnum(%p, %z)
///
/// becomes
///
///     %p = fmul contract %x, %y
///     %m = call contract @llvm.shader.fmin(%p, %z)
///
/// The results may change, so each function gets the attribute
/// `shader-inexact`. Comparisons get `nnan` and conversions no longer saturate,
/// which LLVM's passes would take for poison: only a target's passes may
/// follow.
class DropExactnessPass : public llvm::PassInfoMixin<DropExactnessPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_READABILITY_DROPEXACTNESS_H
