//===- RenderDocNames.cpp - Names in RenderDoc's listings -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a variable's name, indices and swizzle back into a row of a constant
/// buffer.
///
//===----------------------------------------------------------------------===//

#include "RenderDocNames.h"
#include "Spellings.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;
using namespace shaderopt::dxbc::renderdoc;

StringRef renderdoc::takeName(StringRef &Text) {
  const StringRef Name = Text.take_while(
      [](char C) { return isAlnum(C) || C == '_' || C == '$'; });
  Text = Text.drop_front(Name.size());
  return Name;
}

ConstantNames::ConstantNames(const ShaderFile *Original) {
  // Registers of shader model 5.1 are never printed as names.
  if (!Original || Original->Code.version().hasRanges() ||
      errorToBool(readResourceDefinitions(Original->Parts).moveInto(Defs)))
    return;
  StringMap<uint32_t> Registers;
  for (const BindingDefinition &Binding : Defs.Bindings)
    if (Binding.Kind == BindingKind::ConstantBuffer)
      Registers[Binding.Name] = Binding.Register;
  for (const BufferDefinition &Buffer : Defs.Buffers)
    if (Buffer.Kind == BufferKind::Constants && Registers.contains(Buffer.Name))
      for (const VariableDefinition &Variable : Buffer.Variables)
        Variables.try_emplace(
            Variable.Name, BufferVariable{Registers[Buffer.Name], &Variable});
}

static std::optional<uint32_t> takeIndex(StringRef &Text) {
  uint32_t Index = 0;
  if (!Text.consume_front("[") || Text.consumeInteger(10, Index) ||
      !Text.consume_front("]"))
    return std::nullopt;
  return Index;
}

/// Takes the indices of a variable of \p Type, and returns the register that
/// they select, counted from its start.
static std::optional<uint64_t> takeRegister(StringRef &Text,
                                            const TypeDefinition &Type) {
  const std::optional<uint32_t> Element =
      Type.Elements > 1 ? takeIndex(Text) : 0;
  if (!Element || *Element >= std::max(1U, unsigned{Type.Elements}))
    return std::nullopt;
  const unsigned Length = Type.getNumRegisters();
  const bool HasRow =
      (Type.Class == TypeClass::RowMajorMatrix && Type.Columns > 1) ||
      (Type.Class == TypeClass::ColumnMajorMatrix && Type.Rows > 1);
  if (!HasRow)
    return Length == 1 ? std::optional<uint64_t>(*Element) : std::nullopt;
  const std::optional<uint32_t> Row = takeIndex(Text);
  if (!Row)
    return std::nullopt;
  // RenderDoc takes the element's number, and not its offset, from the offset
  // in bytes, and prints the register of the rest.
  const uint64_t Register = uint64_t{*Row} + divideCeil(*Element, RegisterSize);
  if (Length == 0 || Register / Length != *Element)
    return std::nullopt;
  return Register;
}

Expected<std::string> ConstantNames::takeOperand(StringRef &Text) const {
  const StringRef Name = takeName(Text);
  const auto Refuse = [&] {
    return makeError("this use of '{0}' does not name one register; write it "
                     "as cb<n>[<row>]",
                     Name);
  };
  auto [Buffer, Variable] = Variables.at(Name);
  uint64_t Offset = Variable->Offset;
  while (!Defs.Types[Variable->Type].Members.empty()) {
    const ArrayRef<VariableDefinition> Members =
        Defs.Types[Variable->Type].Members;
    const StringRef Member = Text.consume_front(".") ? takeName(Text) : "";
    Variable = find_if(
        Members, [&](const VariableDefinition &M) { return M.Name == Member; });
    if (Variable == Members.end())
      return Refuse();
    Offset += Variable->Offset;
  }
  const std::optional<uint64_t> Register =
      takeRegister(Text, Defs.Types[Variable->Type]);
  if (!Register || !Text.consume_front("."))
    return Refuse();

  // The swizzle counts from the variable's first component.
  std::string Operand =
      formatv("cb{0}[{1}].", Buffer, Offset / RegisterSize + *Register);
  const size_t First = Offset % RegisterSize / sizeof(uint32_t);
  for (const char Letter : takeName(Text)) {
    const size_t Component = ComponentLetters.find(Letter);
    if (Component >= NumComponents - First)
      return Refuse();
    Operand += ComponentLetters[First + Component];
  }
  return Operand;
}
