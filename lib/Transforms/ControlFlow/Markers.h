//===- Markers.h - Adds and removes convergence markers ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the helpers for convergence markers that `shader-mark-convergence`
/// and the structurizer share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_MARKERS_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_MARKERS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt::controlflow {

/// Is on a structured function whose markers have been removed. Only the order
/// of its blocks still says which of them are inside a loop.
inline constexpr llvm::StringLiteral PinnedAttribute = "shader-pinned-blocks";

/// Runs MarkConvergencePass on one function.
Error markConvergence(llvm::Function &F);

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_MARKERS_H
