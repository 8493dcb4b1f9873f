//===- Arithmetic.h - Pieces of arithmetic ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the small instruction sequences that several Maxwell lowerings
/// share. They fold where their operands are constants.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_ARITHMETIC_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_ARITHMETIC_H

#include "Modifiers.h"
#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::maxwell {

using llvm::Value;

/// \p Count bits of the word \p V from \p First, which lie within it.
Value *extractBits(ShaderBuilder &B, Value *V, unsigned First, unsigned Count,
                   bool Signed = false);
/// \p Into with those bits replaced by the low ones of \p Bits.
Value *insertBits(ShaderBuilder &B, Value *Into, Value *Bits, unsigned First,
                  unsigned Count);

Value *createMinMax(ShaderBuilder &B, Value *X, Value *Y, bool Max,
                    bool Signed);
inline Value *createUMin(ShaderBuilder &B, Value *X, Value *Y) {
  return createMinMax(B, X, Y, /*Max=*/false, /*Signed=*/false);
}
/// Clamps \p V to the range of an integer of \p Bits.
Value *saturateInteger(ShaderBuilder &B, Value *V, bool Signed, unsigned Bits,
                       bool ToSigned);

Value *compareIntegers(ShaderBuilder &B, IntTest Test, bool Signed, Value *X,
                       Value *Y);
Value *compareFloats(ShaderBuilder &B, Condition Test, Value *X, Value *Y);
Value *combine(ShaderBuilder &B, Logic How, Value *X, Value *Y);

/// Half \p Index of a word as a float, and the word of two floats.
Value *unpackHalf(ShaderBuilder &B, Value *Word, unsigned Index);
Value *packHalves(ShaderBuilder &B, Value *Low, Value *High = nullptr);

/// The word of the array \p Words that holds the byte \p Offset. The index is
/// left for `shader-guard-indices` to guard.
Value *getWordPointer(ShaderBuilder &B, llvm::GlobalVariable *Words,
                      Value *Offset);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_ARITHMETIC_H
