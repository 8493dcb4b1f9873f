//===- MarkConvergence.h - Marks wave operations ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-mark-convergence, which records which loop each wave
/// operation belongs to, so that later passes cannot change which lanes run it
/// together.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_CONTROLFLOW_MARKCONVERGENCE_H
#define SHADEROPT_TRANSFORMS_CONTROLFLOW_MARKCONVERGENCE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Lanes meet at a wave operation if they are in the same iteration of each
/// loop around it. LLVM only knows a block to be in a loop while a path leads
/// from it back to the header, and folding or threading a branch can remove
/// that path. This pass writes the loops down as markers, which the
/// structurizer obeys and the verifier checks.
///
///     loop:                          loop:
///                                      convergence.loop(2, 1)
///       br %mine, %sum, %latch         br %mine, %sum, %latch
///     sum:                           sum:
///       %n = wave.reduce(...)          %n = wave.reduce(...)
///                                      convergence.point(3, 2)
///
/// A branch on `true` gets a marker too, and so does an access to an array of
/// resources at an index that lanes must agree on within one iteration.
/// Derivatives and workgroup barriers need none: they are only defined where
/// the whole quad or workgroup takes the same path.
///
/// Ensures:  no `true` operation is left. A second run changes nothing.
/// Refuses:  irreducible graphs past the limits of docs/limits.md.
class MarkConvergencePass : public llvm::PassInfoMixin<MarkConvergencePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_CONTROLFLOW_MARKCONVERGENCE_H
