//===- BitString.h - Repacks bits -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads values of one type from the bits of values of other types.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_BITSTRING_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_BITSTRING_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::legalize {

constexpr unsigned WordBits = 32;
constexpr unsigned WordBytes = 4;

/// The bits of some values, least significant first, followed by zeros. Bits
/// move in 32-bit words, so no other integer type appears unless it is asked
/// for.
class BitString {
public:
  explicit BitString(ShaderBuilder &B) : B(B) {}
  BitString(ShaderBuilder &B, llvm::Value *V) : B(B) { append(V); }

  /// Appends a scalar, or the components of a vector.
  void append(llvm::Value *V);
  /// Appends the low bits of an `i32` whose others are 0.
  void appendWord(llvm::Value *Word, unsigned Width = WordBits);
  void appendZeros(unsigned Width) { Size += Width; }

  /// Up to 32 bits, extended with zeros to an `i32`.
  llvm::Value *getWord(unsigned Offset, unsigned Width = WordBits);
  /// A scalar or a vector.
  llvm::Value *get(unsigned Offset, llvm::Type *T);

private:
  /// Up to 32 bits of a scalar.
  struct Chunk {
    llvm::Value *Scalar;
    /// Which word of the scalar this is.
    unsigned Index;
    unsigned Offset, Width;
    /// The bits as an `i32`, once they are needed.
    llvm::Value *Word = nullptr;
  };

  Chunk *findChunk(unsigned Offset);
  llvm::Value *toWord(const Chunk &C);
  llvm::Value *getScalar(unsigned Offset, llvm::Type *T);

  ShaderBuilder &B;
  SmallVector<Chunk, 8> Chunks;
  unsigned Size = 0;
};

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_BITSTRING_H
