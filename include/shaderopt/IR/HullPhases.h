//===- HullPhases.h - The phases of a hull shader ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A front end may leave a hull shader's entry point empty, and give each phase
/// as a function `void (i32 instance)` with these attributes. The passes of
/// Transforms/Hull join them.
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

/// A phase writes at least one component of 32 registers in each instance.
inline constexpr unsigned MaxPhaseInstances = 128;

} // namespace shaderopt

#endif // SHADEROPT_IR_HULLPHASES_H
