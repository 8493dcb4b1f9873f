//===- Vectorize.h - Puts vectors back together -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares `shader-vectorize`.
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
/// Ensures:  legal IR stays legal, and the control flow as it is.
class VectorizePass : public llvm::PassInfoMixin<VectorizePass> {
public:
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_VECTORIZE_H
