//===- RecoverMatrices.h - Recovers matrix products -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-recover-matrices, which recovers matrix products from
/// multiply-adds and dot products.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_READABILITY_RECOVERMATRICES_H
#define SHADEROPT_TRANSFORMS_READABILITY_RECOVERMATRICES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Direct3D's compilers write the product of a matrix and a vector as
/// multiply-adds or as dot products. This pass finds those whose matrix is
/// neighbouring rows of a uniform buffer, for the readers of source text.
///
///     %x = call contract @llvm.shader.dot(%v, %row0)
///     %y = call contract @llvm.shader.dot(%v, %row1)
///
/// becomes
///
///     %m = call [2 x <4 x float>] @llvm.shader.buffer.load(...)
///     %xy = call contract @llvm.shader.matrix.multiply(%v, %m)
///
/// The matrix is loaded whole if the buffer declares it, and is otherwise built
/// from its rows. Only arithmetic that has `contract` is replaced, and none
/// that leads to an invariant output.
///
/// Ensures:  legal IR stays legal, and the control flow as it is.
class RecoverMatricesPass : public llvm::PassInfoMixin<RecoverMatricesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_READABILITY_RECOVERMATRICES_H
