//===- HullPhases.h - The phases of a hull shader ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the attributes that mark the phases of a hull shader. A front end may
/// leave the entry point empty, and emit each phase as a function `void (i32
/// instance)` with one of these attributes. The passes of Transforms/Hull then
/// join the phases.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_HULLPHASES_H
#define SHADEROPT_IR_HULLPHASES_H

#include "llvm/ADT/StringRef.h"

namespace shaderopt {

/// Marks the phase that runs once for each output control point.
inline constexpr llvm::StringLiteral ControlPointPhaseAttribute =
    "shader-control-point-phase";

/// Marks a fork or join phase. The value is its number of instances. These
/// phases run in the order in which the module has them.
inline constexpr llvm::StringLiteral PatchPhaseAttribute = "shader-patch-phase";

/// Each instance writes at least one of the 128 components of the 32 registers,
/// so a phase has no use for more.
inline constexpr unsigned MaxPhaseInstances = 128;

} // namespace shaderopt

#endif // SHADEROPT_IR_HULLPHASES_H
