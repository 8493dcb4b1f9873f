//===- FloatRange.h - Bounds of floats --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Proves that a float lies within bounds, so that a guard on it can be left
/// out.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_FLOATRANGE_H
#define SHADEROPT_IR_FLOATRANGE_H

#include <optional>

namespace llvm {
class Value;
} // namespace llvm

namespace shaderopt {

struct Interface;

struct FloatRange {
  double Low, High;
};

/// Finite bounds of the 32-bit scalar \p V, which is then no NaN either. This
/// looks at a few operations only, and never through a phi, so a front end may
/// call it on a function that it is still building.
std::optional<FloatRange> getFloatRange(const llvm::Value *V,
                                        const Interface &IF);

} // namespace shaderopt

#endif // SHADEROPT_IR_FLOATRANGE_H
