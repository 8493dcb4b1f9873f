//===- RecoverMultiplies.h - Recovers products from XMAD --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-multiplies, which recovers 32-bit multiplications
/// from Maxwell's 16-bit `XMAD` sequences.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_RECOVERMULTIPLIES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_RECOVERMULTIPLIES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Maxwell multiplies 16 bits at a time. This pass turns the two or three
/// `XMAD`s of a 32-bit product, and the five instructions of its high word,
/// back into one operation. Any other `XMAD` becomes plain arithmetic.
///
///     %low = call i32 @llvm.shader.maxwell.xmad(%a, %b, %c, 0)
///     %r = call i32 @llvm.shader.maxwell.xmad(%a, %b, %low,
///                                             HighA | ShiftProduct)
///
/// becomes
///
///     %short = and i32 %b, 65535
///     %product = mul i32 %a, %short
///     %r = add i32 %product, %c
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
