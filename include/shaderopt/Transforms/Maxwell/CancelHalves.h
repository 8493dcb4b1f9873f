//===- CancelHalves.h - Cancels the packing of halves -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-halves, which removes the packing and unpacking of
/// halves between Maxwell's half-precision instructions.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Each half-precision instruction unpacks its sources and packs its result.
/// This pass removes the pairs that change no value, also through merges and
/// swizzles, and folds constants through them. A pair that rounds a float
/// stays.
///
///     %halves = call <2 x float> @llvm.shader.unpack.half2x16(%word)
///     %same = call i32 @llvm.shader.pack.half2x16(%halves)
///
/// Here the uses of `%same` become uses of `%word`.
///
/// Ensures:  no result changes, except for the payload of a NaN.
class CancelHalvesPass : public llvm::PassInfoMixin<CancelHalvesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_CANCELHALVES_H
