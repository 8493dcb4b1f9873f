//===- VectorLane.h - Where a component comes from --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks through the instructions that only move the components of vectors.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VECTORLANE_H
#define SHADEROPT_IR_VECTORLANE_H

#include <utility>

namespace llvm {
class Value;
} // namespace llvm

namespace shaderopt {

/// A vector, and the index of one of its components. A matrix or another
/// aggregate counts as a vector of its members.
using VectorLane = std::pair<llvm::Value *, unsigned>;

/// Follows \p Lane back through the shuffles and insertions that only pass it
/// on, for a few steps at most, so that it takes constant time. Returns whether
/// it reached the vector that makes the component.
bool traceLane(VectorLane &Lane);

} // namespace shaderopt

#endif // SHADEROPT_IR_VECTORLANE_H
