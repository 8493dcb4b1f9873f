//===- CancelPerspective.h - Cancels the division by w ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-perspective, which removes the perspective
/// correction that Maxwell's pixel shaders do themselves.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H
#define SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// The hardware interpolates an input divided by w, and the shader multiplies
/// it by the reciprocal of 1/w. A host does both itself, so this pass cancels
/// the pair, unless the first product is precise.
///
///     %divided = fmul contract float %input, %frag_coord.w
///     %w = fdiv float 1.0, %frag_coord.w
///     %x = fmul float %divided, %w
///
/// Here the uses of `%x` become uses of `%input`.
class CancelPerspectivePass
    : public llvm::PassInfoMixin<CancelPerspectivePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_CANCELPERSPECTIVE_H
