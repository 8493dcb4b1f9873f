//===- InstructionInfo.cpp - Queries on the instruction table -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the tables of instructions and registers, and looks up rows by opcode
/// and by mnemonic.
///
//===----------------------------------------------------------------------===//

#include "InstructionInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <string_view>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

static constexpr InstructionInfo describeOp(InstructionInfo Info,
                                            std::string_view Results,
                                            std::string_view Operands) {
  if (Results.find_first_of("fda") == 0)
    Info.Suffixes = static_cast<SuffixSet>(to_underlying(Info.Suffixes) |
                                           to_underlying(SuffixSet::Saturate));
  Info.Operands = Operands;
  Info.NumResults = Results.size();
  Info.ViewSource = Operands.substr(Results.size()).find_first_of("twm");
  return Info;
}

static constexpr InstructionInfo
describeDcl(InstructionInfo Info, uint8_t NumWords, std::string_view Syntax) {
  Info.NumWords = NumWords;
  Info.Syntax = Syntax;
  Info.IsBinding = Syntax.find("$b") != std::string_view::npos;
  if (Info.IsBinding || Syntax.find("$o") != std::string_view::npos)
    Info.Operands = "o";
  return Info;
}

static constexpr InstructionInfo Instructions[] = {
#define DXBC_OP(Name, Value, Mnemonic, Group, Suffixes, Results, Sources)      \
  describeOp(                                                                  \
      {Mnemonic, Opcode::Name, InstructionGroup::Group, SuffixSet::Suffixes},  \
      Results, Results Sources),
#define DXBC_DCL(Name, Value, Mnemonic, Group, Suffixes, NumWords, Syntax)     \
  describeDcl(                                                                 \
      {Mnemonic, Opcode::Name, InstructionGroup::Group, SuffixSet::Suffixes},  \
      NumWords, Syntax),
#include "Instructions.def"
};

static constexpr auto RowsByOpcode = [] {
  std::array<const InstructionInfo *, to_underlying(Opcode::Tokens) + 1> Rows{};
  for (const InstructionInfo &Info : Instructions)
    Rows[to_underlying(Info.Op)] = &Info;
  return Rows;
}();

const InstructionInfo *dxbc::findInstruction(uint32_t TokenOpcode) {
  return TokenOpcode < to_underlying(Opcode::Printf) ? RowsByOpcode[TokenOpcode]
                                                     : nullptr;
}

const InstructionInfo *dxbc::findInstruction(StringRef Mnemonic) {
  for (const InstructionInfo &Info : Instructions)
    if (Info.Mnemonic.equals_insensitive(Mnemonic))
      return &Info;
  return nullptr;
}

const InstructionInfo &dxbc::getInfo(Opcode Op) {
  return *RowsByOpcode[to_underlying(Op)];
}

ArrayRef<RegisterInfo> dxbc::getRegisterTable() {
  static constexpr RegisterInfo Registers[] = {
#define DXBC_REGISTER(Name, Spelling, Class, NumIndices, Declared, Used)       \
  {Spelling, RegisterCategory::Class, NumIndices, ComponentCount::Declared,    \
   ComponentCount::Used},
#include "Registers.def"
  };
  return Registers;
}

bool dxbc::isBindable(RegisterType Type) {
  return Type == RegisterType::ConstantBuffer ||
         Type == RegisterType::Resource || Type == RegisterType::Sampler ||
         Type == RegisterType::UAV;
}

bool OperandRole::accepts(RegisterType Type) const {
  const RegisterCategory Class = getInfo(Type).Class;
  if (IsResult)
    return Class == RegisterCategory::Variable ||
           Class == RegisterCategory::Sink;
  switch (Kind) {
  case OperandKind::View:
    return Class == RegisterCategory::View || Class == RegisterCategory::Memory;
  case OperandKind::Store:
  case OperandKind::Atomic:
    return Class == RegisterCategory::Memory;
  case OperandKind::Sampler:
    return Class == RegisterCategory::Sampler;
  case OperandKind::Label:
    return Class == RegisterCategory::Label;
  case OperandKind::Stream:
    return Class == RegisterCategory::Stream;
  case OperandKind::Declared:
    return true;
  default:
    return Class == RegisterCategory::Value ||
           Class == RegisterCategory::Variable;
  }
}

bool dxbc::hasValidIndexCount(RegisterType Type, unsigned NumIndices,
                              bool HasRanges) {
  const unsigned Usual = getInfo(Type).NumIndices;
  // A stage that sees several vertices chooses one first.
  if (Type == RegisterType::Input && NumIndices == Usual + 1)
    return true;
  return NumIndices == Usual + (HasRanges && isBindable(Type));
}
