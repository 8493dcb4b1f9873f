//===- RecoverDerivatives.h -------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-derivatives, which recovers derivatives from
/// Maxwell's quad shuffles.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_RECOVERDERIVATIVES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_RECOVERDERIVATIVES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Turns a swap within a quad, and the `FSWZADD` that subtracts its result,
/// back into a derivative. Any other `FSWZADD` becomes a `select` on the lane's
/// position in its quad.
///
///     %other = call float @llvm.shader.quad.swap(%x, horizontal)
///     %d = call float @llvm.shader.maxwell.swizzle.add(%other, %x, 0x99)
///
/// becomes
///
///     %d = call float @llvm.shader.deriv.x(%x, fine)
///
/// Ensures:  no `maxwell.swizzle.add` is left.
class RecoverDerivativesPass
    : public llvm::PassInfoMixin<RecoverDerivativesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_RECOVERDERIVATIVES_H
