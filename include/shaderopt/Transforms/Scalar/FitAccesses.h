//===- FitAccesses.h - Gives accesses their best width ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-fit-accesses, which merges and splits loads and stores to
/// the width that takes a target the fewest instructions.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_FITACCESSES_H
#define SHADEROPT_TRANSFORMS_SCALAR_FITACCESSES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives accesses the width at which a target needs the fewest instructions.
/// Within a block, loads of one row of an input or a uniform buffer become one,
/// and so do stores that fill a row of an output. A vector access that a target
/// would have to split, or of which one component is used, becomes scalar ones.
///
///     %x = call float @llvm.shader.buffer.load(%constants, 0, 0, 16)
///     %y = call float @llvm.shader.buffer.load(%constants, 0, 0, 20)
///
/// becomes
///
///     %row = call <4 x float> @llvm.shader.buffer.load(%constants, 0, 0, 16)
///     %x = extractelement <4 x float> %row, i32 0
///     %y = extractelement <4 x float> %row, i32 1
///
/// Ensures:  legal IR stays legal.
class FitAccessesPass : public llvm::PassInfoMixin<FitAccessesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = LegalValues;
  static constexpr LegalSet Ensures = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_FITACCESSES_H
