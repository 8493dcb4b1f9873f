//===- FlattenHullPhases.h - Places the fork and join phases ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Places the fork and join phases.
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
