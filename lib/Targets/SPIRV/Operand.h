//===- Operand.h - The operands of SPIR-V instructions ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operands of SPIR-V instructions. Ids, literals and enumerants
/// are distinct types, so that none can be written in place of another.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_OPERAND_H
#define SHADEROPT_LIB_TARGETS_SPIRV_OPERAND_H

#include "shaderopt/SPIRV/Grammar.h"

namespace shaderopt::spirv::writer {

enum class Id : uint32_t { None = 0 };

struct Literal {
  uint32_t Value;
};

/// One word of an instruction. An enumerant keeps its kind, from which the
/// capabilities that it needs are derived.
struct Operand {
  uint32_t Word;
  OperandKind Kind;

  Operand(Id I) : Word(uint32_t(I)), Kind(OperandKind::IdRef) {}
  Operand(Literal L) : Word(L.Value), Kind(OperandKind::LiteralInteger) {}
  Operand(spv::ImageOperandsMask M)
      : Word(uint32_t(M)), Kind(OperandKind::ImageOperands) {}
  Operand(spv::MemoryAccessMask M)
      : Word(uint32_t(M)), Kind(OperandKind::MemoryAccess) {}

#define SHADER_ENUMERANT(Name)                                                 \
  Operand(spv::Name E) : Word(uint32_t(E)), Kind(OperandKind::Name) {}
  SHADER_ENUMERANT(AddressingModel)
  SHADER_ENUMERANT(BuiltIn)
  SHADER_ENUMERANT(Decoration)
  SHADER_ENUMERANT(Dim)
  SHADER_ENUMERANT(ExecutionMode)
  SHADER_ENUMERANT(ExecutionModel)
  SHADER_ENUMERANT(GroupOperation)
  SHADER_ENUMERANT(ImageFormat)
  SHADER_ENUMERANT(MemoryModel)
  SHADER_ENUMERANT(StorageClass)
#undef SHADER_ENUMERANT

  bool isEnumerant() const {
    return Kind != OperandKind::IdRef && Kind != OperandKind::LiteralInteger;
  }
};

using Operands = ArrayRef<Operand>;
using OperandList = SmallVector<Operand, 12>;

/// Appends \p Text as a literal string.
void appendText(OperandList &Ops, StringRef Text);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_OPERAND_H
