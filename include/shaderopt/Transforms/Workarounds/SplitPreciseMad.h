//===- SplitPreciseMad.h - Rounds a precise mad twice -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-precise-mad, which splits each precise `llvm.fmuladd`
/// into a multiplication and an addition.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_SPLITPRECISEMAD_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_SPLITPRECISEMAD_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes a precise `mad` round twice. Direct3D lets it round once or twice, and
/// games depend on either: the workaround `fused-mad` leaves this pass out.
///
///     %r = call float @llvm.fmuladd(%x, %y, %z)
///
/// becomes
///
///     %p = fmul float %x, %y
///     %r = fadd float %p, %z
class SplitPreciseMadPass : public llvm::PassInfoMixin<SplitPreciseMadPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_SPLITPRECISEMAD_H
