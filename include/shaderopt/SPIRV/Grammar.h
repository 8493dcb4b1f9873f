//===- Grammar.h - SPIR-V's grammar -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Exposes what Khronos's grammar says about each opcode, GLSL.std.450
/// instruction and enumerant. The tables are constant, and are generated from
/// SPIRV-Headers when the project is built. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_GRAMMAR_H
#define SHADEROPT_SPIRV_GRAMMAR_H

#include "shaderopt/Support/LLVM.h"
#include <optional>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace shaderopt::spirv {

/// A version as the second word of a module holds it.
constexpr uint32_t makeVersion(unsigned Major, unsigned Minor) {
  return Major << 16 | Minor << 8;
}
constexpr unsigned majorVersion(uint32_t Version) { return Version >> 16; }
constexpr unsigned minorVersion(uint32_t Version) {
  return Version >> 8 & 0xff;
}

/// The version of an entry that is not core in any version. It compares above
/// all others.
constexpr uint32_t NeverCore = ~0U;

/// The names under which a module imports extended instructions.
constexpr llvm::StringLiteral GLSLSetName = "GLSL.std.450";
constexpr llvm::StringLiteral PrintfSetName = "NonSemantic.DebugPrintf";
/// The name prefix of the instruction sets whose instructions may all be
/// dropped.
constexpr llvm::StringLiteral NonSemanticPrefix = "NonSemantic.";

// Defines `enum class OperandKind` (BuiltIn, IdRef, ...) and `enum class
// Extension` (KHR_ray_query, ...), and the constant NumExtensions.
#include "shaderopt/SPIRV/GrammarEnums.inc"

enum class OperandCategory : uint8_t {
  Id,
  Literal,
  Composite,
  ValueEnum,
  BitEnum
};

enum class Quantifier : uint8_t { One, Optional, Any };

/// What an instruction is about, as far as the grammar's classes tell.
enum class InstructionClass : uint8_t {
  Other,
  Type,
  Constant,
  /// Arithmetic, a comparison, a conversion or a composite.
  Computation,
  Derivative,
  Image,
  Group
};

struct OperandInfo {
  OperandKind Kind;
  Quantifier Count;
};

/// An opcode, an extended instruction or an enumerant.
struct GrammarEntry {
  /// A run of one of the tables' pools. Pointers would need relocating each
  /// time that a process starts.
  struct Run {
    uint16_t First, Size;
  };

  uint32_t Value;
  /// The version that made it core, or NeverCore.
  uint32_t Version;
  Run NameRun, AliasRun, CapabilityRun, ExtensionRun, OperandRun;
  InstructionClass Class;

  /// "OpFAdd", "FMix", "FragCoord".
  StringRef name() const;
  /// Its other names, with a space between each two.
  StringRef aliases() const;
  /// Any one of these enables it. For a capability, these are the ones that
  /// declaring it implies.
  ArrayRef<spv::Capability> capabilities() const;
  /// Any one of these provides it before Version. Where it is empty, the
  /// enabling capability may name the extension.
  ArrayRef<Extension> extensions() const;
  /// An instruction's operands, or the parameters that follow an enumerant.
  ArrayRef<OperandInfo> operands() const;
};

/// Each of these gives null for a value that the grammar lacks.
/// @{
const GrammarEntry *findOpcode(spv::Op Opcode);
const GrammarEntry *findGLSLInstruction(uint32_t Number);
const GrammarEntry *findEntry(ArrayRef<GrammarEntry> Sorted, uint32_t Value);
/// For a mask such as ImageOperands, \p Value is zero or a single bit.
const GrammarEntry *findEnumerant(OperandKind Kind, uint32_t Value);
/// @}

/// Whether a module that declares \p Declared has the capability \p C.
bool implies(spv::Capability Declared, spv::Capability C);

/// The entries of one kind, by value.
/// @{
ArrayRef<GrammarEntry> getOpcodes();
ArrayRef<GrammarEntry> getEnumerants(OperandKind Kind);
/// Empty for a set that the build does not know.
ArrayRef<GrammarEntry> getInstructionSet(StringRef Name);
/// @}

/// The name of an enumerant for a message, or "?".
StringRef enumerantName(OperandKind Kind, uint32_t Value);

StringRef operandKindName(OperandKind Kind);
OperandCategory operandCategory(OperandKind Kind);

/// "SPV_KHR_ray_query".
StringRef extensionName(Extension E);
std::optional<Extension> findExtension(StringRef Name);

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_GRAMMAR_H
