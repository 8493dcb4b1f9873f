//===- DefinitionComments.cpp - Resource definitions as comments ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the buffer layouts and the table of bindings as fxc does, and reads
/// them back.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "Spellings.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

/// Indexed by `BufferKind`.
static constexpr StringRef BufferTitles[] = {"cbuffer", "tbuffer", "interfaces",
                                             "Resource bind info for"};

static constexpr StringRef BuffersTitle = "Buffer Definitions:";
static constexpr StringRef BindingsTitle = "Resource Bindings:";

static void printBuffers(raw_ostream &OS, const ResourceDefinitions &Defs) {
  OS << "//\n// " << BuffersTitle << " \n";
  for (const BufferDefinition &Buffer : Defs.Buffers) {
    printName(OS << "//\n// ", BufferTitles, to_underlying(Buffer.Kind));
    OS << ' ' << escapeName(Buffer.Name) << "\n// {\n//\n";
    printVariables(OS, Defs.Types, Buffer.Variables, /*Offsets=*/true);
    OS << "//\n// }\n";
  }
  OS << "//\n";
}

namespace {
/// The columns of the table. An empty one depends on a typed view's texels.
struct BindingColumns {
  StringRef Type, Format, Dimension;
};
} // namespace

/// Indexed by `BindingKind`.
static constexpr BindingColumns KindColumns[] = {{"cbuffer", "NA", "NA"},
                                                 {"tbuffer", "NA", "NA"},
                                                 {"texture", "", ""},
                                                 {"sampler", "NA", "NA"},
                                                 {"UAV", "", ""},
                                                 {"texture", "struct", "r/o"},
                                                 {"UAV", "struct", "r/w"},
                                                 {"texture", "byte", "r/o"},
                                                 {"UAV", "byte", "r/w"},
                                                 {"UAV", "struct", "append"},
                                                 {"UAV", "struct", "consume"},
                                                 {"UAV", "struct", "r/w+cnt"}};

/// Indexed by `D3D_SRV_DIMENSION`.
static constexpr StringRef DimensionNames[] = {
    "NA",   "buf",       "1d", "1darray", "2d",       "2darray",
    "2dMS", "2darrayMS", "3d", "cube",    "cubearray"};

static BindingColumns getColumns(BindingKind Kind) {
  return to_underlying(Kind) < std::size(KindColumns)
             ? KindColumns[to_underlying(Kind)]
             : BindingColumns{"unknown", "NA", "NA"};
}

static void printBinding(raw_ostream &OS, const BindingDefinition &Binding,
                         bool HasRanges) {
  const BindingColumns Columns = getColumns(Binding.Kind);
  std::string Format(Columns.Format), Dimension(Columns.Dimension);
  if (Format.empty()) {
    raw_string_ostream FormatOS(Format), DimensionOS(Dimension);
    printName(FormatOS, getReturnTypeNames(), Binding.ReturnType);
    if (Binding.Components > 1)
      FormatOS << unsigned(Binding.Components);
    printName(DimensionOS, DimensionNames, Binding.Dimension);
    if (StringRef(Dimension).ends_with("MS") && Binding.Samples)
      DimensionOS << Binding.Samples;
  }
  const bool Compares =
      Binding.Kind == BindingKind::Sampler && Binding.Compares;
  OS << formatv("// {0,-30} {1,10} {2,7} {3,11} ", escapeName(Binding.Name),
                Compares ? "sampler_c" : Columns.Type, Format, Dimension);

  const char Letter = Binding.getRegisterLetter();
  const std::string Prefix = Letter == 'b' ? "cb" : std::string(1, Letter);
  if (HasRanges)
    OS << formatv("{0,7} ", StringRef(Prefix).upper() + utostr(Binding.ID));
  const std::string Space =
      Binding.Space ? ",space" + utostr(Binding.Space) : "";
  OS << formatv("{0,14} {1,6} \n", Prefix + utostr(Binding.Register) + Space,
                Binding.Count ? utostr(Binding.Count) : "unbounded");
}

void dxbc::printDefinitions(raw_ostream &OS, const ResourceDefinitions &Defs,
                            Version Model) {
  if (!Defs.Buffers.empty())
    printBuffers(OS, Defs);
  if (Defs.Bindings.empty())
    return;
  const bool HasRanges = Model.hasRanges();
  OS << "//\n// " << BindingsTitle << "\n//\n"
     << "// Name                                 Type  Format         Dim "
     << (HasRanges ? "     ID " : "") << "     HLSL Bind  Count\n"
     << "// ------------------------------ ---------- ------- ----------- "
     << (HasRanges ? "------- " : "") << "-------------- ------\n";
  for (const BindingDefinition &Binding : Defs.Bindings)
    printBinding(OS, Binding, HasRanges);
  OS << "//\n//\n";
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

/// Parses a typed view's `float4` and `2dMS4`.
static bool parseView(StringRef Format, StringRef Dimension,
                      BindingDefinition &Binding) {
  const StringRef Scalar = Format.rtrim("234");
  if (Scalar != Format)
    Binding.Components = Format.back() - '0';
  const StringRef Shape = Dimension.rtrim("0123456789");
  Binding.Samples = Shape.ends_with("MS") ? 0 : UINT32_MAX;
  const std::optional<uint32_t> Type = findName(getReturnTypeNames(), Scalar);
  const std::optional<uint32_t> Dim = findName(DimensionNames, Shape);
  Binding.ReturnType = Type.value_or(0);
  Binding.Dimension = Dim.value_or(0);
  return Type && Dim &&
         (Shape == Dimension || !Dimension.drop_front(Shape.size())
                                     .getAsInteger(10, Binding.Samples));
}

static bool parseKind(BindingColumns Found, BindingDefinition &Binding) {
  Binding.Compares = Found.Type.consume_back("_c");
  std::optional<size_t> Typed;
  for (const auto [Kind, Row] : enumerate(KindColumns)) {
    if (Row.Type != Found.Type)
      continue;
    if (Row.Format.empty())
      Typed = Kind;
    if (Row.Format != Found.Format || Row.Dimension != Found.Dimension)
      continue;
    Binding.Kind = static_cast<BindingKind>(Kind);
    if (Row.Format != "NA") {
      Binding.ReturnType = to_underlying(ReturnType::Mixed);
      Binding.Dimension = findName(DimensionNames, "buf").value_or(0);
    }
    return true;
  }
  Binding.Kind = static_cast<BindingKind>(Typed.value_or(0));
  return Typed && parseView(Found.Format, Found.Dimension, Binding);
}

/// Parses the number in `t3` or `space3`. Older versions of fxc write only `3`.
static bool parseRegister(StringRef Text, uint32_t &Number) {
  return !Text.drop_while(isAlpha).getAsInteger(10, Number);
}

/// The columns are the name, the type, the format, the dimension, in model 5.1
/// the ID, then the register and the count.
static Error parseBinding(StringRef Line, StringSaver &Saver,
                          BindingDefinition &Binding) {
  constexpr size_t NumColumns = 6;
  SmallVector<StringRef, NumColumns + 1> Columns;
  SplitString(Line, Columns);
  const bool HasID = Columns.size() == NumColumns + 1;
  if (Columns.size() != NumColumns && !HasID)
    return makeError("expected a binding's name, type, format, dimension, "
                     "register and count");
  Binding.Name = unescapeName(Columns[0], Saver);
  if (!parseKind({Columns[1], Columns[2], Columns[3]}, Binding))
    return makeError("'{0} {1} {2}' is not a known kind of resource",
                     Columns[1], Columns[2], Columns[3]);
  const StringRef Count = Columns.pop_back_val();
  const auto [Register, Space] = Columns.pop_back_val().split(',');
  if (!parseRegister(Register, Binding.Register) ||
      (!Space.empty() && !parseRegister(Space, Binding.Space)) ||
      (HasID && !parseRegister(Columns.back(), Binding.ID)) ||
      (Count != "unbounded" && Count.getAsInteger(10, Binding.Count)))
    return makeError("expected a register such as t0, and a count");
  return Error::success();
}

namespace {
class DefinitionParser {
public:
  explicit DefinitionParser(StringSaver &Saver)
      : Saver(Saver), Variables(Defs.Types, Saver) {}

  Error parseLine(StringRef Line);
  Expected<ResourceDefinitions> finish();

private:
  enum class Section : uint8_t { None, Buffers, Buffer, Bindings };

  Error parseBindingLine(StringRef Line);
  void openBuffer(StringRef Line);
  void closeBuffer();

  StringSaver &Saver;
  ResourceDefinitions Defs;
  VariableParser Variables;
  Section Inside = Section::None;
};
} // namespace

void DefinitionParser::openBuffer(StringRef Line) {
  for (const auto [Kind, Title] : enumerate(BufferTitles))
    if (StringRef Name = Line;
        Name.consume_front(Title) && Name.starts_with(" ")) {
      Defs.Buffers.push_back(
          {unescapeName(Name.trim(), Saver), static_cast<BufferKind>(Kind)});
      Inside = Section::Buffer;
    }
}

void DefinitionParser::closeBuffer() {
  BufferDefinition &Buffer = Defs.Buffers.back();
  Buffer.Variables = Variables.take();
  for (const VariableDefinition &Variable : Buffer.Variables)
    Buffer.Size = std::max(Buffer.Size, Variable.Offset + Variable.Size);
  if (Buffer.Kind != BufferKind::Element)
    Buffer.Size = alignTo(Buffer.Size, RegisterSize);
  Inside = Section::Buffers;
}

Error DefinitionParser::parseBindingLine(StringRef Line) {
  const auto [First, Rest] = getToken(Line);
  if ((Line.empty() && !Defs.Bindings.empty()) || Line.ends_with(":"))
    Inside = Section::None;
  else if (!Line.empty() && !Line.starts_with("-") &&
           (First != "Name" || getToken(Rest).first != "Type"))
    return parseBinding(Line, Saver, Defs.Bindings.emplace_back());
  return Error::success();
}

Error DefinitionParser::parseLine(StringRef Line) {
  if (Defs.Bindings.size() + Defs.Buffers.size() + Defs.Types.size() >
      ResourceDefinitions::MaxEntries)
    return makeError(pastLimit("more than the limit of {0} definitions"),
                     ResourceDefinitions::MaxEntries);
  if (Inside == Section::Bindings)
    return parseBindingLine(Line);
  if (Inside == Section::Buffer) {
    if (Line != "}")
      return Variables.parseLine(Line);
    if (Variables.isInStruct())
      return makeError("expected the name of a variable after a struct");
    closeBuffer();
  } else if (Line == BindingsTitle) {
    Inside = Section::Bindings;
  } else if (Line == BuffersTitle) {
    Inside = Section::Buffers;
  } else if (Inside == Section::Buffers) {
    openBuffer(Line);
  } else if (Defs.Creator.empty() && Line.consume_front(CreatorTitle)) {
    Defs.Creator = unescapeName(Line, Saver);
  }
  return Error::success();
}

Expected<ResourceDefinitions> DefinitionParser::finish() {
  if (Inside == Section::Buffer)
    return makeError("the definition of '{0}' has no closing brace",
                     escapeName(Defs.Buffers.back().Name));
  // A structured buffer has its stride in place of a number of samples. The
  // elements of an array of them share one definition.
  StringMap<uint32_t> Strides;
  for (const BufferDefinition &Buffer : Defs.Buffers)
    if (Buffer.Kind == BufferKind::Element)
      Strides[Buffer.Name.split('[').first] = Buffer.Size;
  for (BindingDefinition &Binding : Defs.Bindings)
    if (getColumns(Binding.Kind).Format == "struct")
      Binding.Samples = Strides.lookup(Binding.Name.split('[').first);
  return std::move(Defs);
}

Expected<ResourceDefinitions> dxbc::parseDefinitions(StringRef Listing,
                                                     StringSaver &Saver) {
  DefinitionParser Parser(Saver);
  if (Error E = forEachComment(
          Listing, [&](StringRef Line) { return Parser.parseLine(Line); }))
    return E;
  return Parser.finish();
}
