//===- LegalizeInstructions.h - Replaces odd instructions -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces the instructions that are illegal though their types are legal.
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
