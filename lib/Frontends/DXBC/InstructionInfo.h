//===- InstructionInfo.h - Queries on the instruction table -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the descriptions of instructions and registers that
/// Instructions.def and Registers.def provide.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONINFO_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONINFO_H

#include "Tokens.h"
#include "shaderopt/Support/LLVM.h"

namespace shaderopt::dxbc {

enum class Opcode : uint16_t {
#define DXBC_OP(Name, Value, ...) Name = (Value),
#define DXBC_DCL(Name, Value, ...) Name = (Value),
#include "Instructions.def"
};

/// The opcode in the token of every block of data.
constexpr Opcode DataOpcode = Opcode::DclImmediateConstants;

/// The letters that describe an instruction's operands.
enum class OperandKind : char {
  Float = 'f',
  Signed = 'i',
  Unsigned = 'u',
  Double = 'd',
  Any = 'a',    ///< Any 32 bits; a modifier takes them as a float.
  View = 't',   ///< What is read from, with a swizzle.
  Store = 'w',  ///< What is stored to, with a write mask.
  Atomic = 'm', ///< What is updated, without components.
  Sampler = 's',
  Label = 'l',
  Stream = 'e',
  Declared = 'o', ///< The operand of a declaration.
};

/// The letters that follow `$` in a declaration's syntax. A digit stands for
/// that literal word. For any other letter, see `findKeywords`.
enum class FieldKind : char {
  Operand = 'o',
  Binding = 'b', ///< An operand; in model 5.1 a range with a space.
  ReturnTypes = 'r',
  GlobalFlags = 'g',
  Float = 'f',
  InterfaceCount = 'h',
  Bodies = 'B',
  Tables = 'T',
  Constants = 'c',
  Message = 'M',
  Tokens = 'w',
};

/// Which suffixes a mnemonic takes, as a set.
enum class SuffixSet : uint16_t {
  None = 0,
  Saturate = 1 << 0,
  Test = 1 << 1,
  ResInfo = 1 << 2,
  SampleInfo = 1 << 3,
  Sync = 1 << 4,
  Interface = 1 << 5,
  Texture = 1 << 6,
  UAV = 1 << 7,
  TypedUAV = Texture | UAV,
};

/// Which part of the lowering takes an instruction.
enum class InstructionGroup : uint8_t {
  Arithmetic,
  Texture,
  Memory,
  Control,
  Declaration,
  /// It has no effect, except on a device that supports debugging.
  Inert
};

struct InstructionInfo {
  StringRef Mnemonic;
  Opcode Op;
  InstructionGroup Group;
  SuffixSet Suffixes;
  uint8_t NumResults;
  /// Which source is the resource, if one is.
  uint8_t ViewSource;
  /// How many literal words there are, not counting a list or what model 5.1
  /// adds to a binding.
  uint8_t NumWords;
  bool IsBinding;
  /// An `OperandKind` for each result, then for each source.
  StringRef Operands;
  /// Empty where the operands are all there is.
  StringRef Syntax;

  OperandKind kind(unsigned N) const {
    return static_cast<OperandKind>(Operands[N]);
  }
  bool takes(SuffixSet Set) const {
    return static_cast<unsigned>(Suffixes) & static_cast<unsigned>(Set);
  }
};

/// The row for the opcode field of a token, or null.
const InstructionInfo *findInstruction(uint32_t TokenOpcode);
/// The row for a mnemonic without suffixes, in either case, or null.
const InstructionInfo *findInstruction(StringRef Mnemonic);
const InstructionInfo &getInfo(Opcode Op);

enum class RegisterType : uint8_t {
#define DXBC_REGISTER(Name, ...) Name,
#include "Registers.def"
};

enum class RegisterCategory : uint8_t {
  Value,
  Variable,
  Sink,
  View,
  Memory,
  Sampler,
  Label,
  Stream,
  Other
};

struct RegisterInfo {
  StringRef Spelling;
  RegisterCategory Class;
  uint8_t NumIndices;
  ComponentCount Declared, Used;
};

/// The rows, indexed by `RegisterType`.
ArrayRef<RegisterInfo> getRegisterTable();

inline const RegisterInfo &getInfo(RegisterType Type) {
  return getRegisterTable()[static_cast<unsigned>(Type)];
}

/// Whether model 5.1 puts the ID of a range before the register's indices.
bool isBindable(RegisterType Type);

/// The role of an operand in its instruction, which decides what registers it
/// may be.
struct OperandRole {
  OperandKind Kind;
  bool IsResult = false;

  bool accepts(RegisterType Type) const;
};

/// Checks the number of indices of an operand that is not being declared.
bool hasValidIndexCount(RegisterType Type, unsigned NumIndices, bool HasRanges);

/// How deep indices may nest, as in `cb0[x0[r0.x].x]`.
constexpr unsigned MaxIndexDepth = 4;

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONINFO_H
