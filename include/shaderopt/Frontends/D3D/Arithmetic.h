//===- Arithmetic.h - Arithmetic as Direct3D defines it ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds Direct3D's scalar operations whose edge cases differ from LLVM's.
/// None gives poison, and each leaves out a guard that its operands do not
/// need. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_ARITHMETIC_H
#define SHADEROPT_FRONTENDS_D3D_ARITHMETIC_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::d3d {

/// `or`, marked `disjoint` where it adds a small offset to a multiple of a
/// power of two, as compilers write the address of a member.
llvm::Value *createOr(ShaderBuilder &B, llvm::Value *X, llvm::Value *Y);

/// Clamps \p Index to an `i32` below \p Count, which must not be zero.
llvm::Value *createClampedIndex(ShaderBuilder &B, llvm::Value *Index,
                                uint64_t Count);

/// `shl`, `lshr` or `ashr` by \p Count modulo the width of \p X.
llvm::Value *createShift(ShaderBuilder &B, llvm::Instruction::BinaryOps Op,
                         llvm::Value *X, llvm::Value *Count);

/// `udiv`, `urem`, `sdiv` or `srem`. A zero divisor gives all ones for the
/// unsigned ones, and an unspecified number for the signed ones. The minimum
/// integer divided by -1 wraps.
llvm::Value *createDivision(ShaderBuilder &B, llvm::Instruction::BinaryOps Op,
                            llvm::Value *N, llvm::Value *D);

/// Truncates, clamps to the range of \p To, and turns a NaN into 0.
llvm::Value *createFloatToInt(ShaderBuilder &B, llvm::Value *X, llvm::Type *To,
                              bool Signed);

/// `ubfe` and `ibfe`. Width and offset count modulo the width of \p X, and the
/// field ends at its top bit.
llvm::Value *createBitExtract(ShaderBuilder &B, bool Signed, llvm::Value *Width,
                              llvm::Value *Offset, llvm::Value *X);

/// `bfi`: \p Base with a field, placed likewise, replaced by \p Field.
llvm::Value *createBitInsert(ShaderBuilder &B, llvm::Value *Width,
                             llvm::Value *Offset, llvm::Value *Field,
                             llvm::Value *Base);

/// `firstbit_lo`, as an `i32`: the number of the lowest set bit, or -1.
llvm::Value *createFirstBitLow(ShaderBuilder &B, llvm::Value *X);

/// `firstbit_hi` and `firstbit_shi`, as an `i32`: counted from the top, the
/// first bit that is set, or that differs from the sign; or -1.
llvm::Value *createFirstBitHigh(ShaderBuilder &B, llvm::Value *X, bool Signed);

/// `f32tof16`: a half in the low bits of an `i32`, rounded towards zero.
llvm::Value *createFloatToHalf(ShaderBuilder &B, llvm::Value *X);

/// `f16tof32`: the half in the low bits of an `i32`.
llvm::Value *createHalfToFloat(ShaderBuilder &B, llvm::Value *X);

/// Byte \p Index of an `i32`, extended to an `i32`.
llvm::Value *createByte(ShaderBuilder &B, llvm::Value *X, unsigned Index,
                        bool Signed);

/// `msad`: \p Sum plus the distances between the bytes of \p Source and those
/// of \p Reference that are not zero.
llvm::Value *createMaskedSad(ShaderBuilder &B, llvm::Value *Reference,
                             llvm::Value *Source, llvm::Value *Sum);

/// `dp2`, `dp3` or `dp4`.
llvm::Value *createDot(ShaderBuilder &B, ArrayRef<llvm::Value *> X,
                       ArrayRef<llvm::Value *> Y);

/// Converts a scalar between a register's type and a varying's or a texel's.
/// Between floats, or between integers, the value is kept, and \p Signed says
/// how to extend it. Between a float and an integer, the 32 bits are kept. True
/// becomes all ones.
llvm::Value *createReinterpret(ShaderBuilder &B, llvm::Value *V, llvm::Type *To,
                               bool Signed);

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_ARITHMETIC_H
