//===- DefinitionComments.cpp - Resource definitions as comments ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the buffer layouts and the table of bindings as fxc does.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "Spellings.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

static StringRef spellBaseType(BaseType Base) {
  static constexpr std::pair<BaseType, StringRef> Names[] = {
      {BaseType::Void, "void"},
      {BaseType::Bool, "bool"},
      {BaseType::Int, "int"},
      {BaseType::Float, "float"},
      {BaseType::UInt, "uint"},
      {BaseType::Double, "double"},
      {BaseType::Min8Float, "min8float"},
      {BaseType::Min10Float, "min10float"},
      {BaseType::Min16Float, "min16float"},
      {BaseType::Min12Int, "min12int"},
      {BaseType::Min16Int, "min16int"},
      {BaseType::Min16UInt, "min16uint"}};
  for (const auto &[Candidate, Name] : Names)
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

/// The depth of structs, and so of this recursion, is limited.
static void printVariables(raw_ostream &OS, ArrayRef<TypeDefinition> Types,
                           ArrayRef<VariableDefinition> Variables,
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
      printVariables(OS, Types, Type.Members, Offset, Depth + 1);
      OS << "//\n";
      Text = Margin + "}";
    }
    Text += " " + escapeName(Variable.Name);
    if (Type.Elements)
      Text += "[" + utostr(Type.Elements) + "]";
    OS << formatv("{0,-40}// Offset: {1,4}", Text + ";", Offset);
    if (Depth == 0)
      OS << formatv(" Size: {0,5}", Variable.Size);
    OS << (Variable.Used ? "\n" : " [unused]\n");
  }
}

static void printBuffers(raw_ostream &OS, const ResourceDefinitions &Defs) {
  static constexpr StringRef Titles[] = {"cbuffer", "tbuffer", "interfaces",
                                         "Resource bind info for"};
  OS << "//\n// Buffer Definitions: \n";
  for (const BufferDefinition &Buffer : Defs.Buffers) {
    printName(OS << "//\n// ", Titles, to_underlying(Buffer.Kind));
    OS << ' ' << escapeName(Buffer.Name) << "\n// {\n//\n";
    printVariables(OS, Defs.Types, Buffer.Variables, 0, 0);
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

static BindingColumns getColumns(BindingKind Kind) {
  static constexpr BindingColumns Columns[] = {{"cbuffer", "NA", "NA"},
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
  return to_underlying(Kind) < std::size(Columns)
             ? Columns[to_underlying(Kind)]
             : BindingColumns{"unknown", "NA", "NA"};
}

static void printBinding(raw_ostream &OS, const BindingDefinition &Binding,
                         bool HasRanges) {
  static constexpr StringRef Dimensions[] = {
      "NA",   "buf",       "1d", "1darray", "2d",       "2darray",
      "2dMS", "2darrayMS", "3d", "cube",    "cubearray"};
  const BindingColumns Columns = getColumns(Binding.Kind);
  std::string Format(Columns.Format), Dimension(Columns.Dimension);
  if (Format.empty()) {
    raw_string_ostream FormatOS(Format), DimensionOS(Dimension);
    printName(FormatOS, getReturnTypeNames(), Binding.ReturnType);
    if (Binding.Components > 1)
      FormatOS << unsigned(Binding.Components);
    printName(DimensionOS, Dimensions, Binding.Dimension);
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
  OS << "//\n// Resource Bindings:\n//\n"
     << "// Name                                 Type  Format         Dim "
     << (HasRanges ? "     ID " : "") << "     HLSL Bind  Count\n"
     << "// ------------------------------ ---------- ------- ----------- "
     << (HasRanges ? "------- " : "") << "-------------- ------\n";
  for (const BindingDefinition &Binding : Defs.Bindings)
    printBinding(OS, Binding, HasRanges);
  OS << "//\n//\n";
}
