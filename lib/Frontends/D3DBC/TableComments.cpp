//===- TableComments.cpp - The constant table in a listing ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses the sections "Parameters", "Registers" and "Default
/// values" of a listing.
///
//===----------------------------------------------------------------------===//

#include "TableComments.h"
#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include <map>

using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::d3dbc;
using llvm::formatv;

namespace {
enum class Section : uint8_t { Parameters, Registers, Defaults, None };
} // namespace

/// Indexed by `Section`.
static constexpr StringRef Titles[] = {
    "Parameters:", "Registers:", "Default values:"};

/// In the order in which fxc lists them.
static constexpr struct {
  char Letter;
  RegisterFile File;
  /// The type of a constant that the listing gives none.
  TypeClass Class;
  BaseType Base;
  uint16_t Columns;
} Files[] = {
    {'b', RegisterFile::Bool, TypeClass::Scalar, BaseType::Bool, 1},
    {'i', RegisterFile::Int, TypeClass::Vector, BaseType::Int, NumComponents},
    {'c', RegisterFile::Float, TypeClass::Vector, BaseType::Float,
     NumComponents},
    {'s', RegisterFile::Sampler, TypeClass::Object, BaseType::Sampler, 1}};

static const auto *findFile(RegisterFile File) {
  return llvm::find_if(Files,
                       [&](const auto &Row) { return Row.File == File; });
}

static std::string spellRegister(const NamedConstant &Constant,
                                 size_t Index = 0) {
  return findFile(Constant.File)->Letter + llvm::utostr(Constant.First + Index);
}

static void printTitle(raw_ostream &OS, Section S) {
  OS << "//\n// " << Titles[llvm::to_underlying(S)] << "\n//\n";
}

static void printDefault(raw_ostream &OS, const NamedConstant &Constant) {
  OS << "//   " << escapeName(Constant.Name) << '\n';
  const size_t Stride = Constant.getDefaultStride();
  for (size_t Index = 0; Index != Constant.Default.size() / Stride; ++Index) {
    OS << formatv("//     {0,-4} = {{ ", spellRegister(Constant, Index));
    llvm::ListSeparator Comma;
    for (size_t N = 0; N != Stride; N += sizeof(uint32_t)) {
      const uint32_t Word = llvm::support::endian::read32le(
          &Constant.Default[Index * Stride + N]);
      if (Constant.File == RegisterFile::Float)
        printFloat(OS << Comma, Word);
      else
        OS << Comma << static_cast<int32_t>(Word);
    }
    OS << " };\n";
  }
  OS << "//\n";
}

void d3dbc::printConstantTable(raw_ostream &OS, const ConstantTable &Table) {
  if (Table.Constants.empty())
    return;
  // A variable may have registers in several files.
  std::vector<VariableDefinition> Parameters;
  llvm::StringSet<> Listed;
  for (const NamedConstant &Constant : Table.Constants)
    if (Constant.Type && Listed.insert(Constant.Name).second)
      Parameters.push_back({Constant.Name, 0, *Constant.Type});
  if (!Parameters.empty()) {
    printTitle(OS, Section::Parameters);
    printVariables(OS, Table.Types, Parameters, /*Offsets=*/false);
    OS << "//\n";
  }

  SmallVector<NamedConstant, 16> Sorted = Table.Constants;
  llvm::sort(Sorted, [](const NamedConstant &L, const NamedConstant &R) {
    return std::tuple(findFile(L.File), L.First, L.Name) <
           std::tuple(findFile(R.File), R.First, R.Name);
  });
  size_t Width = 12;
  for (const NamedConstant &Constant : Sorted)
    Width = std::max(Width, escapeName(Constant.Name).size());
  printTitle(OS, Section::Registers);
  OS << "//   " << llvm::left_justify("Name", Width) << " Reg   Size\n"
     << "//   " << std::string(Width, '-') << " ----- ----\n";
  for (const NamedConstant &Constant : Sorted)
    OS << "//   " << llvm::left_justify(escapeName(Constant.Name), Width)
       << formatv(" {0,-5} {1,4}\n", spellRegister(Constant), Constant.Count);
  OS << "//\n";

  llvm::erase_if(Sorted,
                 [](const NamedConstant &C) { return C.Default.empty(); });
  if (!Sorted.empty())
    printTitle(OS, Section::Defaults);
  for (const NamedConstant &Constant : Sorted)
    printDefault(OS, Constant);
}

namespace {
class TableParser {
public:
  explicit TableParser(llvm::StringSaver &Saver)
      : Saver(Saver), Variables(Table.Types, Saver) {}

  Error parseLine(StringRef Line);
  ConstantTable finish();

private:
  Error parseRow(StringRef Line);
  Error parseDefault(StringRef Line);

  llvm::StringSaver &Saver;
  ConstantTable Table;
  VariableParser Variables;
  Section Inside = Section::None;
  /// The name that the following default values belong to.
  StringRef Owner;
  /// The default of each name in each file, register by register.
  std::map<std::pair<StringRef, RegisterFile>, SmallVector<uint8_t, 0>>
      Defaults;
};
} // namespace

static bool parseRegister(StringRef Text, NamedConstant &Constant) {
  for (const auto &Row : Files)
    if (!Text.empty() && Text.front() == Row.Letter) {
      Constant.File = Row.File;
      return !Text.drop_front().getAsInteger(10, Constant.First);
    }
  return false;
}

Error TableParser::parseRow(StringRef Line) {
  SmallVector<StringRef, 3> Columns;
  llvm::SplitString(Line, Columns);
  if (Line.empty() && !Table.Constants.empty())
    Inside = Section::None;
  if (Line.empty() || Line.starts_with("-") || Columns.back() == "Size")
    return Error::success();
  if (Table.Constants.size() == ResourceDefinitions::MaxEntries)
    return makeError(pastLimit("more than the limit of {0} constants"),
                     ResourceDefinitions::MaxEntries);
  NamedConstant &Constant = Table.Constants.emplace_back();
  if (Columns.size() != 3 || !parseRegister(Columns[1], Constant) ||
      Columns[2].getAsInteger(10, Constant.Count))
    return makeError("expected a name, a register such as c0, and a count");
  Constant.Name = unescapeName(Columns[0], Saver);
  return Error::success();
}

/// \p Line is a name, or `c0 = { 1, 0, 0, 0 };`.
Error TableParser::parseDefault(StringRef Line) {
  const auto [Register, List] = Line.split('=');
  NamedConstant Place = {};
  if (List.empty() || !parseRegister(Register.trim(), Place)) {
    // Any other comment ends the section.
    if (Line.contains(' '))
      Inside = Section::None;
    Owner = unescapeName(Line, Saver);
    return Error::success();
  }
  SmallVector<StringRef, NumComponents> Numbers;
  llvm::SplitString(List, Numbers, " \t{},;");
  Numbers.resize(Place.getDefaultStride() / sizeof(uint32_t), "0");
  for (const StringRef Number : Numbers) {
    std::optional<uint32_t> Word;
    if (Number.equals_insensitive("true") || Number.equals_insensitive("false"))
      Word = Number.equals_insensitive("true");
    else if (Place.File == RegisterFile::Float)
      Word = parseFloat(Number);
    else if (int32_t Value = 0; !Number.getAsInteger(10, Value))
      Word = Value;
    if (!Word)
      return makeError("expected a number, found '{0}'", escapeName(Number));
    appendU32(Defaults[{Owner, Place.File}], *Word);
  }
  return Error::success();
}

Error TableParser::parseLine(StringRef Line) {
  if (const auto *Title = llvm::find(Titles, Line); Title != std::end(Titles))
    Inside = static_cast<Section>(Title - Titles);
  else if (Table.Creator.empty() && Line.consume_front(CreatorTitle))
    Table.Creator = unescapeName(Line, Saver);
  else if (Inside == Section::Parameters)
    return Variables.parseLine(Line);
  else if (Inside == Section::Registers)
    return parseRow(Line);
  else if (Inside == Section::Defaults)
    return parseDefault(Line);
  return Error::success();
}

ConstantTable TableParser::finish() {
  llvm::StringMap<unsigned> Types;
  for (const VariableDefinition &Parameter : Variables.take())
    Types.try_emplace(Parameter.Name, Parameter.Type);
  for (NamedConstant &Constant : Table.Constants) {
    if (const auto Found = Types.find(Constant.Name); Found != Types.end()) {
      Constant.Type = Found->second;
    } else {
      const auto &Row = *findFile(Constant.File);
      Constant.Type = Table.Types.size();
      Table.Types.push_back(
          {"", Row.Class, Row.Base, 1, Row.Columns,
           Constant.Count > 1 ? Constant.Count : uint16_t{0}});
    }
    if (auto Node = Defaults.extract({Constant.Name, Constant.File}))
      Constant.Default = ArrayRef(Node.mapped()).copy(Saver.getAllocator());
  }
  // fxc sorts the constants, and readers may use a binary search.
  llvm::sort(Table.Constants,
             [](const NamedConstant &L, const NamedConstant &R) {
               return std::tuple(L.Name, findFile(L.File), L.First) <
                      std::tuple(R.Name, findFile(R.File), R.First);
             });
  return std::move(Table);
}

Expected<ConstantTable> d3dbc::parseConstantTable(StringRef Listing,
                                                  llvm::StringSaver &Saver) {
  TableParser Parser(Saver);
  if (Error E = forEachComment(
          Listing, [&](StringRef Line) { return Parser.parseLine(Line); }))
    return E;
  return Parser.finish();
}
