//===- DropIdleClamps.h - Conversions in range ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces saturating conversions that can never saturate with plain ones.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Direct3D's conversion of a float to an integer clamps, and gives 0 for a
/// NaN, which takes a target several instructions. They are idle where the
/// float is a pixel's coordinate, or has been clamped and scaled.
///
///     %c = nclamp(%x, 0.0, 1.0)
///     %s = fmul %c, 255.0
///     %n = llvm.fptoui.sat(%s)     becomes     %n = fptoui %s
class DropIdleClampsPass : public llvm::PassInfoMixin<DropIdleClampsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_DROPIDLECLAMPS_H
