//===- Legalize.h - Makes shader IR legal -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the legalizing passes that a module needs, in their order.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZE_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZE_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// What a target takes beyond legal IR.
struct LegalizeOptions {
  /// `llvm.fptosi.sat` and `llvm.fptoui.sat` from `float` to `i32`.
  bool KeepSaturatingConversions = false;
};

/// Reads a pipeline's `shader-legalize<keep-saturating-conversions>`.
llvm::Expected<LegalizeOptions>
parseLegalizeOptions(llvm::StringRef Parameters);

/// Rewrites whatever front ends and LLVM's passes make into what targets take.
/// It runs, in this order, those of the other passes here that have work:
/// handles, buffers, memory, atomics, intrinsics, pointers, variables,
/// aggregates, vectors, integers and instructions.
///
/// Ensures:  legal IR as docs/ir.md defines it, but for control flow and the
///           interface.
/// Refuses:  what those passes refuse.
class LegalizePass : public llvm::PassInfoMixin<LegalizePass> {
public:
  explicit LegalizePass(LegalizeOptions Options = {}) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;
  static constexpr LegalSet Requires = {Legal::Calls};
  static constexpr LegalSet Ensures = LegalValues;

private:
  LegalizeOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZE_H
