//===- RecoverMultiplies.h - Recovers products from XMAD --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers products from XMAD.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_RECOVERMULTIPLIES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_RECOVERMULTIPLIES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Maxwell multiplies 16 bits at a time. This turns the two or three `XMAD`s of
/// a 32-bit product, and the five steps of its high word, back into one
/// operation, and spells out the others.
///
/// Ensures:  no `maxwell.xmad` or `maxwell.add.shift` is left.
class RecoverMultipliesPass
    : public llvm::PassInfoMixin<RecoverMultipliesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_RECOVERMULTIPLIES_H
