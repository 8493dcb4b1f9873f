//===- RecoverFunctions.h - Recovers GLSL's functions -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-recover-functions, which recovers functions such as
/// `normalize` and `clamp` from the arithmetic that a compiler expanded them
/// to.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_READABILITY_RECOVERFUNCTIONS_H
#define SHADEROPT_TRANSFORMS_READABILITY_RECOVERFUNCTIONS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Direct3D's compilers write out most functions as plain arithmetic. This pass
/// finds `normalize`, `length`, `distance`, `cross`, `reflect`, `pow`, `mix`,
/// `smoothstep`, `mod`, `clamp` and `%` in it, for the readers of source text.
///
///     %square = call contract @llvm.shader.dot(%v, %v)
///     %scale = call contract @llvm.shader.rsqrt(%square)
///     %x = fmul contract %v.x, %scale
///
/// becomes
///
///     %unit = call contract @llvm.shader.normalize(%v)
///     %x = extractelement %unit, 0
///
/// A function on floats replaces only arithmetic that has `contract`
/// throughout, which a driver may rearrange into the function's own formula
/// anyway. What leads to an invariant output stays as it is.
///
/// Ensures:  legal IR stays legal, and the control flow as it is.
class RecoverFunctionsPass : public llvm::PassInfoMixin<RecoverFunctionsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_READABILITY_RECOVERFUNCTIONS_H
