//===- SpreadPrecision.h - Relaxes moves ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-spread-precision, which propagates relaxed precision through
/// instructions that only move values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_SPREADPRECISION_H
#define SHADEROPT_TRANSFORMS_SCALAR_SPREADPRECISION_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Relaxes the instructions that only move relaxed values, and the loads of
/// relaxed inputs, so that a device need not widen a value between two relaxed
/// operations:
///
///     %x = extractelement <4 x float> %texel, i32 0
///
/// gets `!shader.relaxed` if `%texel` has it.
class SpreadPrecisionPass : public llvm::PassInfoMixin<SpreadPrecisionPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_SPREADPRECISION_H
