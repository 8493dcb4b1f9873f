//===- SplitAggregates.h - Splits arrays and structs ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-aggregates, which replaces array and struct values
/// with their members.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_SPLITAGGREGATES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_SPLITAGGREGATES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces array and struct values with their members.
///
///     %s = select i1 %c, { i32, float } %a, { i32, float } %b
///
/// becomes
///
///     %s.0 = select i1 %c, i32 %a.0, i32 %b.0
///     %s.1 = select i1 %c, float %a.1, float %b.1
///
/// Ensures:  the only aggregates are matrices, constant operands of operations,
///           and results of operations that `extractvalue` takes apart.
/// Refuses:  an aggregate with too many members.
class SplitAggregatesPass : public llvm::PassInfoMixin<SplitAggregatesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Memory};
  static constexpr LegalSet Ensures = {Legal::Aggregates};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_SPLITAGGREGATES_H
