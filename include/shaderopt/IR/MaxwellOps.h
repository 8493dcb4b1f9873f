//===- MaxwellOps.h - What Maxwell's operations share -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the constants and helpers that the Maxwell front end shares with
/// its recovery passes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_MAXWELLOPS_H
#define SHADEROPT_IR_MAXWELLOPS_H

#include "shaderopt/IR/Enums.h"
#include "shaderopt/IR/MaxwellHost.h"
#include "shaderopt/Support/Error.h"

namespace shaderopt::maxwell {

/// The bits of `maxwell.xmad`'s mode.
enum XmadMode : unsigned {
  /// The factors are the high halves, or have signs.
  HighA = 1,
  HighB = 2,
  SignedA = 4,
  SignedB = 8,
  /// `.PSL`: the product moves 16 bits to the left.
  ShiftProduct = 16,
  /// `.MRG`: the low half of `b` replaces the high half of the result.
  MergeB = 32,
  /// What is added instead of `c`, in the order of the instruction's field:
  /// its low half, its high half, it with the correction of `.CSFU`, and it
  /// plus `b << 16`.
  LowC = 64,
  HighC = 2 * LowC,
  CorrectSigns = 3 * LowC,
  AddShiftedB = 4 * LowC,
  AddendMask = 7 * LowC,
};

/// The components of `maxwell.query` after the three sizes.
enum QueryComponent : unsigned { QueryLevels = 3, QuerySamples };

/// A texel offset has this many bits for each axis.
inline constexpr unsigned TexelOffsetBits = 4;

/// Compilers keep their literals in this bank.
inline constexpr unsigned LiteralBank = 1;

/// The type that an answer with a NumberType names. The default is float.
inline ScalarType toScalarType(Answer Type) {
  return Type == uint32_t(NumberType::UInt)   ? ScalarType::U32
         : Type == uint32_t(NumberType::SInt) ? ScalarType::I32
                                              : ScalarType::F32;
}

/// In lenient mode an error becomes a warning, which ends with this text.
inline constexpr llvm::StringLiteral SkipNotice =
    "; it is left out, and gives zeros";

/// An error about the instruction at \p Address.
inline Error atCode(uint32_t Address, Error Cause) {
  return atPlace({Address}, llvm::formatv("code offset {0:x}", Address),
                 std::move(Cause));
}

template <typename... Ts>
Error errorAtCode(uint32_t Address, ErrorFormat Format, Ts &&...Args) {
  return atCode(Address, makeError(Format, std::forward<Ts>(Args)...));
}

} // namespace shaderopt::maxwell

#endif // SHADEROPT_IR_MAXWELLOPS_H
