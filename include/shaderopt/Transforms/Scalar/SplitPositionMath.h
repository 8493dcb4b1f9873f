//===- SplitPositionMath.h - One depth for one formula ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives every spelling of a position's formula the same arithmetic.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H
#define SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A game draws one mesh with several shaders and expects the same depths. But
/// a Direct3D compiler writes one formula as `mad` in one shader, as `mul` and
/// `add` in another, and as `dp4` in a third, and an invariant output only
/// promises the same result for the same instructions. So this pass writes all
/// three as products and sums that round one by one, wherever they lead to an
/// invariant position. That is the one form that precise code can have too.
///
///     %p = call contract @llvm.fmuladd(%a, %b, %c)    %m = fmul contract %a,
///     %b
///                                                     %p = fadd nsz %m, %c
///
/// Without `contract`, a driver may not fuse the sum with the product. `nsz`
/// says that the sum needs no special care for signed zeros and NaNs.
class SplitPositionMathPass
    : public llvm::PassInfoMixin<SplitPositionMathPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_SPLITPOSITIONMATH_H
