//===- Vectorize.h - Puts vectors back together -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-vectorize, which rebuilds vector operations from scalar
/// ones, to make the output shorter.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_VECTORIZE_H
#define SHADEROPT_TRANSFORMS_SCALAR_VECTORIZE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Turns scalar operations whose results go into one vector back into a vector
/// operation, where that makes the output shorter. Drivers split vectors again,
/// so this is for the output's size and for its readers. LLVM's SLP vectorizer
/// has no vectors of three, and weighs a CPU's costs.
///
///     %x = fmul float %a.x, %b.x
///     %y = fmul float %a.y, %b.y
///     %first = insertelement <2 x float> poison, float %x, i32 0
///     %v = insertelement <2 x float> %first, float %y, i32 1
///
/// becomes, if the operands are the components of the vectors `%a` and `%b`,
///
///     %v = fmul <2 x float> %a, %b
///
/// Ensures:  legal IR stays legal, and the control flow is unchanged.
class VectorizePass : public llvm::PassInfoMixin<VectorizePass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_VECTORIZE_H
