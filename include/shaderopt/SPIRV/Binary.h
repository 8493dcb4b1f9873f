//===- Binary.h - A checked SPIR-V module -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits SPIR-V of either byte order into instructions, and checks each
/// against the grammar. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_BINARY_H
#define SHADEROPT_SPIRV_BINARY_H

#include "shaderopt/SPIRV/Grammar.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace shaderopt::spirv {

/// The words of a module before its first instruction.
constexpr unsigned HeaderWords = 5;

/// The limit on a module's id bound that the specification sets.
constexpr uint32_t MaxIdBound = 0x3fffff;

/// The limit on the words of one instruction.
constexpr size_t MaxInstructionWords = 65535;

/// One instruction of a Binary.
struct ParsedInstruction {
  const uint32_t *Words;
  const GrammarEntry *Info;
  /// Ids, or zero where the instruction has none.
  uint32_t ResultType, Result;

  spv::Op opcode() const { return spv::Op(Words[0] & spv::OpCodeMask); }
  unsigned size() const { return Words[0] >> spv::WordCountShift; }
  /// The words after the opcode, the result's type and the result.
  ArrayRef<uint32_t> operands() const {
    return {Words + 1 + (ResultType != 0) + (Result != 0), Words + size()};
  }
};

/// One operand of an instruction. A pair counts as two.
struct ParsedOperand {
  OperandKind Kind;
  ArrayRef<uint32_t> Words;
  /// The OpTypeInt or OpTypeFloat of a LiteralContextDependentNumber.
  const ParsedInstruction *NumberType;
  /// What a value enumerant, an extended instruction or an opcode stands for.
  /// It is null for an instruction of a set that the grammar lacks.
  const GrammarEntry *Entry;
};

/// A module in which every instruction has just the operands that the grammar
/// asks for, every enumerant is known, every string ends, and no id is defined
/// twice. Nothing is known yet about the types, the order or the uses of ids.
class Binary {
public:
  static bool hasMagicNumber(ArrayRef<uint8_t> Bytes);
  /// Zero bytes after the last instruction are ignored.
  static Expected<Binary> parse(ArrayRef<uint8_t> Bytes);
  static Expected<Binary> parse(ArrayRef<uint32_t> Words);

  // The instructions point into the words.
  Binary(const Binary &) = delete;
  Binary(Binary &&) = default;

  ArrayRef<uint32_t> words() const { return Words; }
  uint32_t version() const { return Words[1]; }
  uint32_t generator() const { return Words[2]; }
  uint32_t bound() const { return Words[3]; }

  ArrayRef<ParsedInstruction> instructions() const { return Instructions; }
  size_t indexOf(const ParsedInstruction &I) const {
    return &I - Instructions.data();
  }

  /// The instruction whose result is \p Id, or null.
  const ParsedInstruction *definition(uint32_t Id) const {
    if (Id >= Definitions.size() || !Definitions[Id])
      return nullptr;
    return &Instructions[Definitions[Id] - 1];
  }

  /// The operands of \p I after its result.
  void decodeOperands(const ParsedInstruction &I,
                      SmallVectorImpl<ParsedOperand> &Operands) const;

  /// Visits each word of \p I that uses an id, other than the result's type.
  void forEachId(const ParsedInstruction &I,
                 llvm::function_ref<void(const uint32_t &)> Visit) const;

  /// Changes the word \p Index of \p I, which must still match the grammar.
  void overwrite(const ParsedInstruction &I, unsigned Index, uint32_t Word);

  /// Puts the place in front of \p Cause: "word 57: OpLoad: ...".
  Error at(const ParsedInstruction &I, Error Cause) const;

private:
  Binary() = default;

  Error checkHeader() const;
  Error split();
  Error readResult(ParsedInstruction &I);

  std::vector<uint32_t> Words;
  std::vector<ParsedInstruction> Instructions;
  /// For each id, one more than the index of the instruction that defines it.
  std::vector<uint32_t> Definitions;
};

/// The version of a module whose header has been checked.
inline uint32_t getVersion(ArrayRef<uint32_t> Words) { return Words[1]; }

/// The number of words, terminator included, of the string that starts
/// \p Words. It is more than `Words.size()` if the string does not end.
size_t stringWords(ArrayRef<uint32_t> Words);

/// The string that starts \p Words.
std::string decodeString(ArrayRef<uint32_t> Words);

/// Appends \p Text, up to a NUL in it, as a literal string.
void appendString(SmallVectorImpl<uint32_t> &Words, StringRef Text);

inline bool isVariable(const ParsedInstruction &I) {
  // OpUntypedVariableKHR, which older headers lack.
  return I.opcode() == spv::Op::OpVariable || I.opcode() == spv::Op(4418);
}

/// Whether \p I names or decorates the one id that is its first operand.
bool isAnnotation(const ParsedInstruction &I);

/// Whether \p I imports GLSL.std.450.
bool isGLSLSet(const ParsedInstruction &I);

/// The format that the operands of an OpTypeFloat give, or null if that is not
/// one of IEEE 754's.
const llvm::fltSemantics *getFloatFormat(ArrayRef<uint32_t> Operands);

/// The bits of a literal number of one or two words.
inline uint64_t decodeNumber(ArrayRef<uint32_t> Words) {
  return Words[0] | (Words.size() > 1 ? uint64_t(Words[1]) << 32 : 0);
}

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_BINARY_H
