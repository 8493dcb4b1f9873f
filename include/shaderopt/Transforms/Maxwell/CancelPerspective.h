//===- CancelPerspective.h - Cancels the division by w ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Cancels the division by w.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H
#define SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// The hardware interpolates an input divided by w, and the code multiplies it
/// by the reciprocal of 1/w. This replaces `(x * FragCoord.w) * (1 /
/// FragCoord.w)` by `x`, where the first product is not precise.
///
/// Ensures:  nothing more.
class CancelPerspectivePass
    : public llvm::PassInfoMixin<CancelPerspectivePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H
