//===- ForcePrecise.h - Makes all arithmetic precise ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-force-precise, which makes all float arithmetic precise by
/// clearing its fast-math flags.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCEPRECISE_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCEPRECISE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes all float arithmetic precise. Some games expect two shaders to compute
/// the same value and do not say `precise`, so their pictures flicker where a
/// driver fuses the two in different ways.
///
///     %p = fmul contract float %x, %y
///
/// becomes
///
///     %p = fmul float %x, %y
class ForcePrecisePass : public llvm::PassInfoMixin<ForcePrecisePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCEPRECISE_H
