//===- Modifiers.h - The values of Maxwell's modifiers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the values of the fields in Instructions.td, in the order of their
/// spellings there.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_MODIFIERS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_MODIFIERS_H

#include "Encoding.h"

namespace shaderopt::maxwell {

/// Field::Test of a float comparison, and Field::CCTest. The first sixteen have
/// a bit for each outcome: less, equal, greater and unordered.
enum class Condition : uint8_t {
  F,
  LT,
  EQ,
  LE,
  GT,
  NE,
  GE,
  Num,
  NaN,
  LTU,
  EQU,
  LEU,
  GTU,
  NEU,
  GEU,
  T,
  OFF,
  LO,
  SFF,
  LS,
  HI,
  SFT,
  HS,
  OFT,
  CSM_TA,
  CSM_TR,
  CSM_MX,
  FCSM_TA,
  FCSM_TR,
  FCSM_MX,
  RLE,
  RGT,
};
enum class IntTest : uint8_t { F, LT, EQ, LE, GT, NE, GE, T };
/// Field::Test of a bitwise operation.
enum class ResultTest : uint8_t { False, True, Zero, NonZero };
enum class Logic : uint8_t { And, Or, Xor, PassB };
enum class Rounding : uint8_t { Nearest, Down, Up, Zero };
/// `FMZ` flushes too, and makes zero times anything zero.
enum class FlushMode : uint8_t { Keep, FTZ, FMZ };
enum class MathFunction : uint8_t {
  Cos,
  Sin,
  Ex2,
  Lg2,
  Rcp,
  Rsq,
  Rcp64H,
  Rsq64H,
  Sqrt,
};

enum class HalfSwizzle : uint8_t { Both, F32, Low, High };
enum class HalfMerge : uint8_t { Both, F32, Low, High };

/// The logarithm of the bytes in a conversion's source or result.
enum class NumberSize : uint8_t { Byte, Half, Word, Double };

enum class Add3Mode : uint8_t { Plain, ShiftRight, ShiftLeft };
enum class Add3Part : uint8_t { Whole, Low, High };
enum class MinMaxMode : uint8_t { Plain, Low, Middle, High };
enum class FunnelType : uint8_t { Word, U64 = 2, S64 };
enum class PermuteMode : uint8_t { Index, F4E, B4E, RC8, ECL, ECR, RC16 };

/// Values below these select a byte.
enum class VideoPart : uint8_t { LowHalf = 4, HighHalf, Word };
enum class VideoMerge : uint8_t {
  HighHalf,
  LowHalf,
  Byte0,
  Byte2,
  Add,
  Min,
  Max,
  None,
};

enum class VoteMode : uint8_t { All, Any, Equal };
enum class ShuffleMode : uint8_t { Index, Up, Down, Butterfly };
enum class BarrierMode : uint8_t { Sync, Arrive, Reduce, Scan };
enum class BarrierReduction : uint8_t { Count, And, Or };
enum class BarrierRead : uint8_t { State, Result, Warp };

enum class AccessSize : uint8_t {
  U8,
  S8,
  U16,
  S16,
  B32,
  B64,
  B128,
  Uniform128
};
enum class LoadCache : uint8_t { All, Global, Invariant, Volatile };
/// How `LDC` takes a bank from the top half of its address.
enum class BankIndexing : uint8_t { None, Linear, Segmented, Limited };
enum class AtomicMode : uint8_t {
  Add,
  Min,
  Max,
  Inc,
  Dec,
  And,
  Or,
  Xor,
  Exchange,
  SafeAdd = 10,
};
enum class AtomicType : uint8_t { U32, S32, U64, F32, F16x2, S64, SD32, SD64 };
enum class SharedSwap : uint8_t { Store, Spin, Plain };
/// Which operand of a compare-and-swap is zero, and not in a register.
enum class SwapZero : uint8_t { Neither, Replacement, Comparand };

enum class InterpolationMode : uint8_t { Pass, Multiply, Constant, ShadeModel };
enum class InterpolationPoint : uint8_t { Center, Centroid, Offset };
enum class OutBits : uint8_t { Emit = 1, Cut = 2 };
enum class PixelQuery : uint8_t {
  SampleCount,
  CoverageMask,
  Covered,
  Offset,
  CentroidOffset,
  SampleIndex,
};

/// Field::Shape of a texture instruction is one of these, plus 1 for an array.
enum class TextureAxes : uint8_t { D1 = 0, D2 = 2, D3 = 4, Cube = 6 };
enum class LevelMode : uint8_t {
  Implicit,
  Zero,
  Bias,
  Explicit,
  AnisotropicBias = 6,
  AnisotropicExplicit,
};
enum class OffsetMode : uint8_t { None, Shared, PerTexel };
enum class TextureQuery : uint8_t { Dimensions = 1, Type = 2 };
enum class ImageShape : uint8_t { D1, Buffer, D1Array, D2, D2Array, D3 };
enum class ImageBounds : uint8_t { Ignore, Clamp, Trap };

/// What an instruction does to the flow of control.
enum class FlowKind : uint8_t {
  None,
  Branch,
  Table,
  Push,
  Call,
  Pop,
  Exit,
  Kill
};

constexpr FlowKind getFlowKind(Opcode Op) {
  switch (Op) {
  case Opcode::BRA:
  case Opcode::JMP:
    return FlowKind::Branch;
  case Opcode::BRX:
  case Opcode::JMX:
    return FlowKind::Table;
  case Opcode::SSY:
  case Opcode::PBK:
  case Opcode::PCNT:
  case Opcode::PRET:
  case Opcode::PLONGJMP:
  case Opcode::PEXIT:
    return FlowKind::Push;
  case Opcode::CAL:
  case Opcode::JCAL:
    return FlowKind::Call;
  case Opcode::SYNC:
  case Opcode::BRK:
  case Opcode::CONT:
  case Opcode::RET:
  case Opcode::LONGJMP:
    return FlowKind::Pop;
  case Opcode::EXIT:
    return FlowKind::Exit;
  case Opcode::KIL:
    return FlowKind::Kill;
  default:
    return FlowKind::None;
  }
}

/// Whether the instruction's own predicate and condition let it run.
enum class Likelihood : uint8_t { Never, Maybe, Always };

inline Likelihood getLikelihood(const MachineInst &I) {
  bool Tests =
      getFlowKind(I.opcode()) != FlowKind::None && I.has(Field::CCTest);
  Condition Test = Tests ? I.get<Condition>(Field::CCTest) : Condition::T;
  // FCSM_TR is a shortcut for culled vertices, which need not be taken.
  if (I[Field::Guard] == (PT | NegatedPredicate) || Test == Condition::F ||
      Test == Condition::FCSM_TR)
    return Likelihood::Never;
  return I[Field::Guard] == PT && Test == Condition::T ? Likelihood::Always
                                                       : Likelihood::Maybe;
}

/// The address in a branch, push or call. Absolute ones count from the first
/// byte of the code.
inline int64_t getTarget(const MachineInst &I) {
  switch (I.opcode()) {
  case Opcode::JMP:
  case Opcode::JCAL:
    return I[Field::Imm];
  case Opcode::JMX:
    return int32_t(I[Field::Imm]);
  default:
    return I.relativeTarget();
  }
}

/// Whether \p I is the branch to itself with which compilers end a program.
inline bool isEndMarker(const MachineInst &I) {
  return I.opcode() == Opcode::BRA && !I[Field::Indirect] &&
         getLikelihood(I) == Likelihood::Always &&
         skipSchedule(getTarget(I)) == I.Address;
}

constexpr bool hasImplicitLevel(LevelMode Mode) {
  return Mode == LevelMode::Implicit || Mode == LevelMode::Bias ||
         Mode == LevelMode::AnisotropicBias;
}

constexpr unsigned getNumBytes(AccessSize Size) {
  constexpr uint8_t Bytes[] = {1, 1, 2, 2, 4, 8, 16, 16};
  return Bytes[unsigned(Size)];
}

constexpr unsigned getNumWords(AccessSize Size) {
  return (getNumBytes(Size) + 3) / 4;
}

constexpr bool isSigned(AccessSize Size) {
  return Size == AccessSize::S8 || Size == AccessSize::S16;
}

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_MODIFIERS_H
