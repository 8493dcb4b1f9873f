//===- VariableComments.cpp - HLSL variables in listings ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses the types, offsets and default values of variables.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;

/// Where a type has two names, the first is printed.
static constexpr std::pair<BaseType, StringRef> BaseNames[] = {
    {BaseType::Void, "void"},
    {BaseType::Bool, "bool"},
    {BaseType::Int, "int"},
    {BaseType::Float, "float"},
    {BaseType::UInt, "uint"},
    {BaseType::UInt, "dword"},
    {BaseType::Double, "double"},
    {BaseType::Min8Float, "min8float"},
    {BaseType::Min10Float, "min10float"},
    {BaseType::Min16Float, "min16float"},
    {BaseType::Min12Int, "min12int"},
    {BaseType::Min16Int, "min16int"},
    {BaseType::Min16UInt, "min16uint"},
    {BaseType::Texture, "texture"},
    {BaseType::Texture1D, "Texture1D"},
    {BaseType::Texture2D, "Texture2D"},
    {BaseType::Texture3D, "Texture3D"},
    {BaseType::TextureCube, "TextureCube"},
    {BaseType::Sampler, "sampler"},
    {BaseType::Sampler1D, "sampler1D"},
    {BaseType::Sampler2D, "sampler2D"},
    {BaseType::Sampler3D, "sampler3D"},
    {BaseType::SamplerCube, "samplerCUBE"}};

std::string container::escapeName(StringRef Name) {
  std::string Text;
  for (const char C : Name)
    if (isPrint(C) && C != ' ' && C != '\\')
      Text += C;
    else
      Text += "\\" + toHex(StringRef(&C, 1));
  return Text.empty() ? "\\00" : Text;
}

StringRef container::unescapeName(StringRef Text, StringSaver &Saver) {
  std::string Name;
  while (!Text.empty()) {
    uint8_t Byte = Text.front();
    Text = Text.drop_front();
    if (Byte == '\\' && !Text.consume_front("\\") && Text.size() >= 2 &&
        tryGetHexFromNibbles(Text[0], Text[1], Byte))
      Text = Text.drop_front(2);
    if (Byte)
      Name += static_cast<char>(Byte);
  }
  return Saver.save(Name);
}

Error container::forEachComment(StringRef Listing,
                                function_ref<Error(StringRef)> Visit) {
  unsigned Number = 0;
  for (StringRef Line : split(Listing, '\n')) {
    ++Number;
    if (Line = Line.ltrim(); Line.consume_front("//"))
      if (Error E = Visit(Line.trim()))
        return atLine(Number, std::nullopt, std::move(E));
  }
  return Error::success();
}

static StringRef spellBaseType(BaseType Base) {
  for (const auto &[Candidate, Name] : BaseNames)
    if (Candidate == Base)
      return Name;
  return "object";
}

static std::string spellType(const TypeDefinition &Type) {
  const StringRef Base = spellBaseType(Type.Base);
  switch (Type.Class) {
  case TypeClass::Scalar:
    return Base.str();
  case TypeClass::Vector:
    return formatv("{0}{1}", Base, Type.Columns);
  case TypeClass::RowMajorMatrix:
    return formatv("row_major {0}{1}x{2}", Base, Type.Rows, Type.Columns);
  case TypeClass::ColumnMajorMatrix:
    return formatv("{0}{1}x{2}", Base, Type.Rows, Type.Columns);
  case TypeClass::Struct:
    return Type.Name.empty() ? "struct" : "struct " + escapeName(Type.Name);
  case TypeClass::InterfacePointer:
    return "interface " + escapeName(Type.Name);
  default:
    return Type.Name.empty() ? Base.str() : escapeName(Type.Name);
  }
}

static void printDefault(raw_ostream &OS, ArrayRef<uint8_t> Bytes) {
  constexpr size_t BytesPerLine = 16, Digits = 10;
  for (size_t N = 0; N + sizeof(uint32_t) <= Bytes.size();
       N += sizeof(uint32_t)) {
    if (N % BytesPerLine == 0)
      OS << (N ? "\n//        " : "//      = ");
    OS << format_hex(support::endian::read32le(&Bytes[N]), Digits) << ' ';
  }
  OS << (Bytes.size() < sizeof(uint32_t) ? "" : "\n");
}

/// The depth of structs, and so of this recursion, is limited.
static void printScope(raw_ostream &OS, ArrayRef<TypeDefinition> Types,
                       ArrayRef<VariableDefinition> Variables, bool Offsets,
                       uint32_t Base, unsigned Depth) {
  const std::string Margin = "//" + std::string(3 + 4 * Depth, ' ');
  for (const VariableDefinition &Variable : Variables) {
    const TypeDefinition &Type = Types[Variable.Type];
    const uint32_t Offset = Base + Variable.Offset;
    std::string Text = Margin + spellType(Type);
    if (Type.Class == TypeClass::Struct) {
      if (&Variable != Variables.begin())
        OS << "//\n";
      OS << Text << '\n' << Margin << "{\n//\n";
      printScope(OS, Types, Type.Members, Offsets, Offset, Depth + 1);
      OS << "//\n";
      Text = Margin + "}";
    }
    Text += " " + escapeName(Variable.Name);
    if (Type.Elements)
      Text += "[" + utostr(Type.Elements) + "]";
    if (!Offsets) {
      OS << Text << ";\n";
      continue;
    }
    OS << formatv("{0,-40}// Offset: {1,4}", Text + ";", Offset);
    if (Depth == 0)
      OS << formatv(" Size: {0,5}", Variable.Size);
    OS << (Variable.Used ? "\n" : " [unused]\n");
    printDefault(OS, Variable.Default);
  }
}

void container::printVariables(raw_ostream &OS, ArrayRef<TypeDefinition> Types,
                               ArrayRef<VariableDefinition> Variables,
                               bool Offsets) {
  printScope(OS, Types, Variables, Offsets, 0, 0);
}

/// Parses what follows the `float` of `float`, `float3` or `float3x4`.
static bool parseShape(StringRef Text, bool IsRowMajor, TypeDefinition &Type) {
  const auto IsCount = [](char C) { return C >= '1' && C <= '4'; };
  if (Text.empty()) {
    Type.Class = TypeClass::Scalar;
  } else if (Text.size() == 1 && IsCount(Text[0])) {
    Type.Class = TypeClass::Vector;
    Type.Columns = Text[0] - '0';
  } else if (Text.size() == 3 && IsCount(Text[0]) && Text[1] == 'x' &&
             IsCount(Text[2])) {
    Type.Class =
        IsRowMajor ? TypeClass::RowMajorMatrix : TypeClass::ColumnMajorMatrix;
    Type.Rows = Text[0] - '0';
    Type.Columns = Text[2] - '0';
  } else {
    return false;
  }
  return true;
}

static TypeDefinition parseType(StringRef Text, StringSaver &Saver) {
  const bool IsRowMajor = Text.consume_front("row_major ");
  Text.consume_front("column_major ");
  const bool IsInterface = Text.consume_front("interface ");
  Text = Text.trim();
  TypeDefinition Type;
  Type.Name = unescapeName(Text, Saver);
  Type.Rows = Type.Columns = 1;
  for (const auto &[Base, Name] : BaseNames) {
    if (!Text.starts_with(Name) ||
        !parseShape(Text.drop_front(Name.size()), IsRowMajor, Type))
      continue;
    Type.Base = Base;
    if (Base >= BaseType::Texture && Base <= BaseType::SamplerCube)
      Type.Class = TypeClass::Object;
    return Type;
  }
  Type.Class = IsInterface ? TypeClass::InterfacePointer : TypeClass::Object;
  return Type;
}

/// Parses the number after \p Label, if that is there. `N/A` changes nothing.
static Error parseField(StringRef Place, StringRef Label, uint32_t &Value) {
  if (!Place.contains(Label))
    return Error::success();
  const StringRef Number = getToken(Place.split(Label).second).first;
  if (Number != "N/A" && Number.getAsInteger(10, Value))
    return makeError("expected a number after '{0}'", Label);
  return Error::success();
}

TypeDefinition VariableParser::closeStruct(uint32_t Offset) {
  TypeDefinition Struct = Scopes.pop_back_val();
  Struct.Rows = 1;
  for (VariableDefinition &Member : Struct.Members) {
    // A listing counts from the start of the buffer.
    Member.Offset -= Offset;
    // The columns of a struct are its scalars.
    const TypeDefinition &Type = Types[Member.Type];
    Struct.Columns +=
        Type.Rows * Type.Columns * std::max(1U, unsigned{Type.Elements});
  }
  return Struct;
}

/// \p Text is `float4 name[2]` or `} name`, and \p Place what follows its `;`.
Error VariableParser::parseDeclaration(StringRef Text, StringRef Place) {
  if (Types.size() == ResourceDefinitions::MaxEntries)
    return makeError(pastLimit("more than the limit of {0} definitions"),
                     ResourceDefinitions::MaxEntries);
  auto [TypeText, Name] = Text.rsplit(' ');
  if (Name.empty())
    return makeError("expected a type and a name");
  uint16_t Elements = 0;
  if (auto [Stem, Count] = Name.rsplit('[');
      Count.consume_back("]") && !Count.getAsInteger(10, Elements))
    Name = Stem;

  VariableDefinition Variable;
  Variable.Name = unescapeName(Name, Saver);
  Variable.Used = !Place.contains("[unused]");
  if (Error E = parseField(Place, "Offset:", Variable.Offset))
    return E;
  if (Error E = parseField(Place, "Size:", Variable.Size))
    return E;
  const bool Closes = TypeText.trim() == "}";
  if (Closes && !isInStruct())
    return makeError("this '}' closes no struct");
  TypeDefinition Type =
      Closes ? closeStruct(Variable.Offset) : parseType(TypeText, Saver);
  Type.Elements = Elements;
  Variable.Type = Types.size();
  Types.push_back(std::move(Type));
  if (Scopes.back().Members.size() == UINT16_MAX)
    return makeError(pastLimit("more than the limit of {0} members"),
                     UINT16_MAX);
  Scopes.back().Members.push_back(Variable);
  Default.clear();
  WantsDefault = !isInStruct();
  return Error::success();
}

/// Parses one line of a default value. The value is kept once it has as many
/// bytes as the variable.
Error VariableParser::parseDefault(StringRef Words) {
  if (!WantsDefault)
    return makeError("this default value belongs to no variable");
  SmallVector<StringRef, 4> Numbers;
  SplitString(Words, Numbers);
  for (const StringRef Number : Numbers) {
    uint32_t Word = 0;
    if (Number.getAsInteger(0, Word))
      return makeError("expected a default value such as 0x3f800000");
    appendU32(Default, Word);
  }
  VariableDefinition &Variable = Scopes.front().Members.back();
  if (Default.size() >= Variable.Size) {
    Variable.Default =
        ArrayRef(Default).take_front(Variable.Size).copy(Saver.getAllocator());
    WantsDefault = false;
  }
  return Error::success();
}

Error VariableParser::parseLine(StringRef Line) {
  if (Line.consume_front("=") || Line.starts_with("0x"))
    return parseDefault(Line);
  if (const size_t End = Line.rfind(';'); End != StringRef::npos)
    return parseDeclaration(Line.take_front(End), Line.drop_front(End + 1));
  const auto [Keyword, Name] = getToken(Line);
  if (Keyword != "struct")
    return Error::success();
  if (Scopes.size() == ResourceDefinitions::MaxTypeDepth)
    return makeError(pastLimit("structs nest deeper than the limit of {0}"),
                     ResourceDefinitions::MaxTypeDepth);
  Scopes.emplace_back().Class = TypeClass::Struct;
  Scopes.back().Name = unescapeName(Name.trim(), Saver);
  return Error::success();
}

std::vector<VariableDefinition> VariableParser::take() {
  WantsDefault = false;
  Scopes.truncate(1);
  return std::exchange(Scopes.front().Members, {});
}
