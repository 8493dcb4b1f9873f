//===- LegalizeInstructions.h - Replaces odd instructions -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-legalize-instructions, which replaces the instructions that
/// are illegal even on legal types.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEINSTRUCTIONS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEINSTRUCTIONS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces `freeze`, arithmetic on `i1`, comparisons that are always true or
/// false, `select` of matrices, and indices and `switch`es that are not `i32`.
///
///     %b = trunc i32 %x to i1
///
/// becomes
///
///     %low = and i32 %x, 1
///     %b = icmp ne i32 %low, 0
///
/// Ensures:  instructions are legal.
class LegalizeInstructionsPass
    : public llvm::PassInfoMixin<LegalizeInstructionsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Aggregates, Legal::Vectors,
                                        Legal::Integers};
  static constexpr LegalSet Ensures = {Legal::Instructions};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEINSTRUCTIONS_H
