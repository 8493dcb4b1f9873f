//===- Grammar.cpp - SPIR-V's grammar -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks up opcodes and enumerants in the tables that generate_grammar.py
/// writes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Grammar.h"
#include "llvm/ADT/STLExtras.h"

using namespace shaderopt;
using namespace shaderopt::spirv;

namespace {

using Run = GrammarEntry::Run;

struct SetInfo {
  Run Name, Instructions;
};

struct KindInfo {
  Run Name, Enumerants;
  OperandCategory Category;
};

#include "GrammarTables.inc"

} // namespace

template <typename T> static ArrayRef<T> slice(const T *Pool, Run R) {
  return {Pool + R.First, R.Size};
}

static StringRef text(Run R) { return {NamePool + R.First, R.Size}; }

const GrammarEntry *spirv::findEntry(ArrayRef<GrammarEntry> Sorted,
                                     uint32_t Value) {
  // The common entries are dense.
  if (Value < Sorted.size() && Sorted[Value].Value == Value)
    return &Sorted[Value];
  const GrammarEntry *Found = llvm::partition_point(
      Sorted, [&](const GrammarEntry &E) { return E.Value < Value; });
  return Found != Sorted.end() && Found->Value == Value ? Found : nullptr;
}

static const GrammarEntry *findIn(Run R, uint32_t Value) {
  return findEntry(slice(Entries, R), Value);
}

StringRef GrammarEntry::name() const { return text(NameRun); }

StringRef GrammarEntry::aliases() const { return text(AliasRun); }

ArrayRef<spv::Capability> GrammarEntry::capabilities() const {
  return slice(CapabilityPool, CapabilityRun);
}

ArrayRef<Extension> GrammarEntry::extensions() const {
  return slice(ExtensionPool, ExtensionRun);
}

ArrayRef<OperandInfo> GrammarEntry::operands() const {
  return slice(OperandPool, OperandRun);
}

const GrammarEntry *spirv::findOpcode(spv::Op Opcode) {
  const auto Value = static_cast<uint32_t>(Opcode);
  if (Value >= std::size(CoreOpcodeIndex))
    return findIn(OpcodeEntries, Value);
  const GrammarEntry &Entry = Entries[CoreOpcodeIndex[Value]];
  return Entry.Value == Value ? &Entry : nullptr;
}

const GrammarEntry *spirv::findGLSLInstruction(uint32_t Number) {
  return findIn(Sets[0].Instructions, Number);
}

ArrayRef<GrammarEntry> spirv::getOpcodes() {
  return slice(Entries, OpcodeEntries);
}

ArrayRef<GrammarEntry> spirv::getEnumerants(OperandKind Kind) {
  return slice(Entries, Kinds[llvm::to_underlying(Kind)].Enumerants);
}

ArrayRef<GrammarEntry> spirv::getInstructionSet(StringRef Name) {
  for (const SetInfo &Set : Sets)
    if (text(Set.Name) == Name)
      return slice(Entries, Set.Instructions);
  return {};
}

const GrammarEntry *spirv::findEnumerant(OperandKind Kind, uint32_t Value) {
  return findIn(Kinds[llvm::to_underlying(Kind)].Enumerants, Value);
}

bool spirv::implies(spv::Capability Declared, spv::Capability C) {
  const GrammarEntry *Entry =
      findEnumerant(OperandKind::Capability, llvm::to_underlying(Declared));
  return Declared == C || (Entry && llvm::any_of(Entry->capabilities(),
                                                 [C](spv::Capability Implied) {
                                                   return implies(Implied, C);
                                                 }));
}

StringRef spirv::enumerantName(OperandKind Kind, uint32_t Value) {
  const GrammarEntry *Entry = findEnumerant(Kind, Value);
  return Entry ? Entry->name() : "?";
}

StringRef spirv::operandKindName(OperandKind Kind) {
  return text(Kinds[llvm::to_underlying(Kind)].Name);
}

OperandCategory spirv::operandCategory(OperandKind Kind) {
  return Kinds[llvm::to_underlying(Kind)].Category;
}

StringRef spirv::extensionName(Extension E) {
  return text(ExtensionNames[llvm::to_underlying(E)]);
}

std::optional<Extension> spirv::findExtension(StringRef Name) {
  const Run *Found = llvm::partition_point(
      ExtensionNames, [&](Run R) { return text(R) < Name; });
  if (Found == std::end(ExtensionNames) || text(*Found) != Name)
    return std::nullopt;
  return static_cast<Extension>(Found - std::begin(ExtensionNames));
}
