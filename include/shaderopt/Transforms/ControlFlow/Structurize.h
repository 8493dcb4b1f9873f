//===- Structurize.h - Structures control flow ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-structurize, which turns any control-flow graph into nested
/// ifs, loops and switches.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_CONTROLFLOW_STRUCTURIZE_H
#define SHADEROPT_TRANSFORMS_CONTROLFLOW_STRUCTURIZE_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Reads `drop-markers`, and gives whether the markers stay.
llvm::Expected<bool> parseStructurizeOptions(llvm::StringRef Parameters);

/// Turns any control-flow graph into ifs, loops and switches. It duplicates no
/// code, so lanes that reach a block together in the input do so in the output.
/// For example, a jump out of two loops
///
///     inner:
///       br i1 %found, label %exit, label %inner.latch
///     ...
///     outer.latch:
///       br i1 %more, label %outer, label %exit
///
/// becomes a `break` from the inner one, and a flag that ends the outer one:
///
///     inner:
///       br i1 %found, label %merge, label %inner.latch
///     ...
///     merge:
///       %again = phi i1 [ false, %inner ], [ %more, %outer.latch ]
///       br i1 %again, label %continue, label %exit
///
/// Ensures:  `StructuredCFG::compute` succeeds, unless constructs nest too
///           deep. No `true` operation is left, and each block is inside the
///           loop that its convergence marker names. Any pass that changes
///           blocks undoes the structure.
/// Refuses:  terminators other than `br`, `switch`, `ret` and `unreachable`,
///           and graphs past the limits of docs/limits.md.
class StructurizePass : public llvm::PassInfoMixin<StructurizePass> {
public:
  /// The markers must stay for any pass that may follow, and go for a writer.
  explicit StructurizePass(bool KeepMarkers = true)
      : KeepMarkers(KeepMarkers) {}

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;
  static constexpr LegalSet Ensures = {Legal::ControlFlow};

private:
  bool KeepMarkers;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_CONTROLFLOW_STRUCTURIZE_H
