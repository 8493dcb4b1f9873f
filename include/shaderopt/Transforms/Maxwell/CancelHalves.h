//===- CancelHalves.h - Cancels the packing of halves -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Cancels the packing of halves.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Each half instruction unpacks its sources and packs its result. This removes
/// the pairs that change no value, also through merges and swizzles, and folds
/// constants through them. A pair stays where it is what rounds a float.
///
/// Ensures:  no result changes, but for the payload of a NaN.
class CancelHalvesPass : public llvm::PassInfoMixin<CancelHalvesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H
