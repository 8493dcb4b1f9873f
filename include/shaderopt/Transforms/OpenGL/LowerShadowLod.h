//===- LowerShadowLod.h - Comparisons at level 0 ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces level 0 with gradients of zero in the depth comparisons for which
/// core GLSL has no form with a level.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWERSHADOWLOD_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWERSHADOWLOD_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// `textureLod` on a 2D array or a cube of depths needs an extension that many
/// drivers lack. Cascaded shadow maps only ever ask for level 0, and gradients
/// of zero choose that level too.
///
///     sample.lod(%t, %s, %coord, %reference, lod: 0.0)
///     sample.lod(%t, %s, %coord, %reference, ddx: zeroinitializer, ddy: ...)
class LowerShadowLodPass : public llvm::PassInfoMixin<LowerShadowLodPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWERSHADOWLOD_H
