//===- NarrowRelaxed.h - Computes min16float in halves ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-narrow-relaxed, which computes arithmetic of relaxed
/// precision in 16 bits.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_NARROWRELAXED_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_NARROWRELAXED_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Computes relaxed arithmetic in 16 bits. Some games were only tested on
/// hardware that does so for `min16float`, and depend on its rounding or speed.
///
///     %p = fmul float %x, %y, !shader.relaxed
///     %r = fadd float %p, 1.0, !shader.relaxed
///
/// becomes
///
///     %p = fmul half (fptrunc %x), (fptrunc %y)
///     %s = fadd half %p, 1.0
///     %r = fpext half %s to float
class NarrowRelaxedPass : public llvm::PassInfoMixin<NarrowRelaxedPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_NARROWRELAXED_H
