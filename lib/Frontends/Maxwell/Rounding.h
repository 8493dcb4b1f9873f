//===- Rounding.h - Directed rounding ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates rounding up, down and towards zero on hosts that round only to
/// nearest.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_ROUNDING_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_ROUNDING_H

#include "Arithmetic.h"

namespace shaderopt::maxwell {

/// `X * Y + Z` on floats or doubles. \p Y or \p Z may be null. \p Mode is not
/// Nearest. \p Flushes says that no operand or result is a denormal. Only
/// floats with all three operands go through doubles.
Value *roundMulAdd(ShaderBuilder &B, Rounding Mode, Value *X, Value *Y,
                   Value *Z, bool Flushes);

/// A double as a float.
Value *roundToFloat(ShaderBuilder &B, Rounding Mode, Value *V);
/// A float as a half, in the low bits of a word.
Value *roundToHalf(ShaderBuilder &B, Rounding Mode, Value *V);
/// An integer as a float or a double.
Value *roundInteger(ShaderBuilder &B, Rounding Mode, Value *V, bool Signed,
                    llvm::Type *To);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_ROUNDING_H
