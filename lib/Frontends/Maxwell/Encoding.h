//===- Encoding.h - Maxwell instructions ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes instructions by the tables that are generated from Instructions.td.
/// Syntax.td describes each kind of item.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_ENCODING_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_ENCODING_H

#include "shaderopt/IR/MaxwellOps.h"
#include "llvm/Support/MathExtras.h"

namespace shaderopt::maxwell {

#include "EncodingEnums.inc"

/// The register that reads as zero, and the predicate that reads as true.
/// Writes to them are dropped.
constexpr unsigned RZ = 255;
constexpr unsigned PT = 7;
/// The bit of a source predicate's field that negates it.
constexpr unsigned NegatedPredicate = 8;

/// Up to two runs of an instruction's bits, and how they make a number.
struct BitField {
  uint8_t First, Count, HighFirst, HighCount;
  uint8_t Shift;
  bool Signed;
  /// The value of a field that has no bits.
  uint8_t Implied;

  unsigned width() const { return Count + HighCount; }

  uint32_t bits(uint64_t Word) const {
    return (Word >> First & low(Count)) | (Word >> HighFirst & low(HighCount))
                                              << Count;
  }
  /// The word that has only these \p Bits.
  uint64_t deposit(uint64_t Bits) const {
    return (Bits & low(Count)) << First | (Bits >> Count & low(HighCount))
                                              << HighFirst;
  }
  uint32_t value(uint64_t Word) const {
    uint32_t Bits = bits(Word);
    return (Signed ? llvm::SignExtend32(Bits, width()) + 0u : Bits) << Shift |
           Implied;
  }

private:
  static uint64_t low(unsigned N) { return (uint64_t(1) << N) - 1; }
};

struct Pattern {
  uint64_t Mask, Value;

  bool matches(uint64_t Word) const { return (Word & Mask) == Value; }
};

struct Item;
struct Encoding;

namespace detail {
extern const BitField BitFields[];
extern const Pattern Conditions[];
extern const char Texts[];
extern const Item Items[];
} // namespace detail

/// A step of an encoding's syntax.
struct Item {
  enum Kind : uint8_t {
    End,
    /// Skips `Argument` items unless its condition holds.
    If,
    /// Skips `Argument` items.
    Skip,
    Illegal,
    Separator,
    Text,
    Choice,
    Hint,
    Register,
    NextRegister,
    SpecialRegister,
    Hex,
    Relative,
    Half,
    Float,
    Double,
    BitSet,
  };

  Kind Is;
  uint16_t Index;
  uint16_t Argument;

  const BitField &field() const { return detail::BitFields[Index]; }
  const Pattern &condition() const { return detail::Conditions[Index]; }
  StringRef text() const { return detail::Texts + Argument; }
  /// A choice's spelling of \p Bits; none if that value is reserved.
  std::optional<StringRef> spelling(unsigned Bits) const;

  /// The item after this one in the syntax of \p Word.
  const Item *next(uint64_t Word) const {
    bool Skips = Is == Skip || (Is == If && !condition().matches(Word));
    return this + 1 + (Skips ? Argument : 0);
  }
};

struct Encoding {
  Pattern Bits;
  Opcode Op;
  uint16_t Mnemonic;
  /// The first item of the syntax, and of the part of it that finds reserved
  /// values.
  uint16_t Syntax, Checks;
  /// Each field's index among the bit fields, or 0.
  uint16_t Fields[NumFields];

  StringRef mnemonic() const { return detail::Texts + Mnemonic; }
  const Item *syntax() const { return detail::Items + Syntax; }
};

ArrayRef<Encoding> getEncodings();

/// The encoding of \p Word, or null if it is no legal instruction.
const Encoding *findEncoding(uint64_t Word);

enum class SpecialRegister : uint8_t {
#define SPECIAL_REGISTER(Number, Name, Text) Name = Number,
#include "SpecialRegisters.def"
};

/// Empty for a register that has no name.
StringRef getSpecialRegisterName(unsigned Number);

/// Code comes in groups of a scheduling word and three instructions.
constexpr unsigned WordSize = 8;
constexpr unsigned GroupSize = 32;

/// The instruction that runs when control reaches \p Address.
constexpr uint32_t skipSchedule(uint32_t Address) {
  return Address % GroupSize ? Address : Address + WordSize;
}
constexpr uint32_t nextAddress(uint32_t Address) {
  return skipSchedule(Address + WordSize);
}

/// How many instructions come before the one at \p Address.
constexpr uint32_t getInstructionNumber(uint32_t Address) {
  return Address / WordSize - Address / GroupSize - 1;
}

/// The position in its group's scheduling word of the hints for the
/// instruction at \p Address.
constexpr unsigned getHintPosition(uint32_t Address) {
  constexpr unsigned BitsEach = 21, HintsWithin = 17;
  return (Address % GroupSize / WordSize - 1) * BitsEach + HintsWithin;
}

struct MachineInst {
  uint64_t Word = 0;
  const Encoding *Form = nullptr;
  /// From the start of the code.
  uint32_t Address = 0;

  Opcode opcode() const { return Form->Op; }
  bool has(Field F) const { return Form->Fields[unsigned(F)]; }
  /// The value of \p F, or 0 if this encoding has no such field.
  uint32_t operator[](Field F) const {
    return detail::BitFields[Form->Fields[unsigned(F)]].value(Word);
  }
  template <typename E> E get(Field F) const { return E((*this)[F]); }

  /// Where a relative branch goes, before any register is added.
  int64_t relativeTarget() const {
    return int64_t(Address) + WordSize + int32_t((*this)[Field::Imm]);
  }
};

/// The word at \p Address, which must lie within \p Code.
uint64_t readWord(ArrayRef<uint8_t> Code, uint32_t Address);

Expected<MachineInst> decode(ArrayRef<uint8_t> Code, uint32_t Address);

/// Prints \p I in nvdisasm's syntax, without the semicolon.
void print(const MachineInst &I, raw_ostream &OS, unsigned Hints = 0);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_ENCODING_H
