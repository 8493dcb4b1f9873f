//===- Legalize.h - Makes shader IR legal -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-legalize, which runs the legalizing passes that a module
/// needs, in order.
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

/// Rewrites whatever front ends and LLVM's passes produce into the IR that
/// targets accept. It runs the other passes of this folder as needed, in this
/// order: handles, buffers, memory, atomics, intrinsics, pointers, variables,
/// aggregates, vectors, integers and instructions. Their headers have examples.
///
/// Ensures:  legal IR as docs/ir.md defines it, except for control flow and the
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
