//===- FlattenHullPhases.h - Places the fork and join phases ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-flatten-hull-phases, which inlines a hull shader's fork and
/// join phases, which compute the patch constants, into its entry point.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_HULL_FLATTENHULLPHASES_H
#define SHADEROPT_TRANSFORMS_HULL_FLATTENHULLPHASES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Runs every instance of a hull shader's fork and join phases in turn, on the
/// first invocation: a target has one invocation for each control point, and
/// none for these.
///
/// With a phase `@fork` of two instances, the entry point's `ret void` becomes
/// this, with the calls inlined:
///
///       %id = call i32 @llvm.shader.input.load(invocation_id, 0, 0)
///       %first = icmp eq i32 %id, 0
///       br i1 %first, label %phases, label %exit
///     phases:
///       call void @fork(i32 0)
///       call void @fork(i32 1)
///       br label %exit
///
/// Requires: the phases are functions, as IR/HullPhases.h describes.
/// Ensures:  the entry point ends with them, after a barrier if they read
///           control-point outputs, and their functions are gone. Instances are
///           unrolled if that takes at most `UnrollLimit` instructions, which
///           makes their indices constant; else they are a loop.
/// Refuses:  a phase of another type, with a caller, or with too many
///           instances; an entry point that has not exactly one `ret`.
class FlattenHullPhasesPass
    : public llvm::PassInfoMixin<FlattenHullPhasesPass> {
public:
  static constexpr unsigned UnrollLimit = 256;

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_HULL_FLATTENHULLPHASES_H
