//===- RecoverDerivatives.h -------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers derivatives from shuffles.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_RECOVERDERIVATIVES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_RECOVERDERIVATIVES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Turns the swap within a quad and the `FSWZADD` that subtracts it back into a
/// derivative, and spells out any other `FSWZADD` by the lane.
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
