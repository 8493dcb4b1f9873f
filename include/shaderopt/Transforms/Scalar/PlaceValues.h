//===- PlaceValues.h - Moves values between blocks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-place-values, which hoists loop-invariant values out of
/// loops, and sinks values into the branches that use them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_PLACEVALUES_H
#define SHADEROPT_TRANSFORMS_SCALAR_PLACEVALUES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Drivers mostly leave arithmetic in the block where they find it. This pass
/// moves what a loop does not change in front of the loop, and what only one
/// side of a branch needs into that side:
///
///     %r = call float @llvm.sqrt(float %x)
///     br i1 %c, label %then, label %join
///   then:
///     %s = fmul float %r, %y
///
/// becomes
///
///     br i1 %c, label %then, label %join
///   then:
///     %r = call float @llvm.sqrt(float %x)
///     %s = fmul float %r, %y
///
/// Where a block reads more values from before its branch than registers can
/// hold, the arithmetic that uses them up moves in front of the branch instead.
///
/// The control flow stays as it is, and so does every operation with an effect.
/// A read never runs where it did not before, unless it is of a fixed place in
/// a uniform buffer.
class PlaceValuesPass : public llvm::PassInfoMixin<PlaceValuesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_PLACEVALUES_H
