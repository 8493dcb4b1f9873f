//===- Bounds.h - Guards that keep values in bounds -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the guards for buffer addresses and for float-to-integer conversions.
/// This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_BOUNDS_H
#define SHADEROPT_IR_BOUNDS_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/ValueFacts.h"

namespace shaderopt {

/// Makes an address that was split from a 32-bit count of bytes wrap around as
/// that count does. Targets count in words or larger elements, in which a sum
/// such as -4 + 8 would otherwise lie 4 GiB past the start of the buffer.
BufferAddress wrapAddress(ShaderBuilder &B, BufferAddress Address,
                          BoundRefiner Refine = nullptr);

/// The cases that a saturating conversion must guard against.
struct ConversionGuards {
  bool TooLow = true;
  bool TooHigh = true;
  /// Whether a float that is too high must give the maximum integer exactly.
  /// Otherwise the greatest integer that a float can represent is enough.
  bool ExactTop = true;
  /// Whether a NaN must give 0. If not, \c TooLow makes it the least integer.
  bool NaN = true;
};

/// Writes `llvm.fptosi.sat` or `llvm.fptoui.sat` as a plain conversion of \p X
/// to \p T with guards.
llvm::Value *createGuardedConversion(ShaderBuilder &B, llvm::Value *X,
                                     llvm::Type *T, bool IsSigned,
                                     ConversionGuards Guards = {});

} // namespace shaderopt

#endif // SHADEROPT_IR_BOUNDS_H
