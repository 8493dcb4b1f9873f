//===- VaryingList.cpp - Varyings as text ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and prints lists of varyings, with only the fields that are used to
/// match two stages.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/VaryingList.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static bool parseField(StringRef Field, Varying &V) {
  constexpr unsigned MaxComponents = 4, MaxRows = 1024;
  const auto [Key, Value] = Field.split('=');
  const auto ParseCase = [](StringRef Text, auto &Out) {
    const auto Case = parseEnum<std::decay_t<decltype(Out)>>(Text);
    Out = Case.value_or(Out);
    return Case.has_value();
  };
  if (Key == "builtin")
    return ParseCase(Value, V.Builtin);
  if (Key == "type")
    return ParseCase(Value, V.Type);
  if (Key == "component")
    return to_integer(Value, V.Component, 10) && V.Component < MaxComponents;
  if (Key == "components")
    return to_integer(Value, V.Components, 10) &&
           V.Components - 1 < MaxComponents;
  if (Key == "rows")
    return to_integer(Value, V.Rows, 10) && V.Rows <= MaxRows;
  if (Field == "matrix")
    return V.Matrix = true;
  return ParseCase(Field, V.Rate);
}

Expected<std::vector<Varying>>
shaderopt::parseVaryingList(StringRef Parameters) {
  std::vector<Varying> Varyings;
  if (Parameters.empty())
    return Varyings;
  for (const StringRef Text : split(Parameters, ';')) {
    Varying &V = Varyings.emplace_back();
    SmallVector<StringRef, 8> Fields;
    Text.split(Fields, ':');
    V.Semantic = Fields[0];
    if (Fields.size() < 3 || Fields[1].getAsInteger(0, V.SemanticIndex) ||
        Fields[2].getAsInteger(0, V.Location) ||
        !all_of(drop_begin(Fields, 3),
                [&](StringRef Field) { return parseField(Field, V); }))
      return makeError("'{0}' is not a varying; expected "
                       "SEMANTIC:index:location, such as TEXCOORD:0:1",
                       Text);
  }
  return Varyings;
}

void shaderopt::printVaryingList(raw_ostream &OS, ArrayRef<Varying> Varyings) {
  ListSeparator Separator(";");
  for (const Varying &V : Varyings) {
    OS << Separator << V.Semantic << ':' << V.SemanticIndex << ':'
       << V.Location;
    if (V.isBuiltin())
      OS << ":builtin=" << getEnumName(V.Builtin);
    OS << ":type=" << getEnumName(V.Type) << ":component=" << V.Component
       << ":components=" << V.Components;
    if (V.Rows)
      OS << ":rows=" << V.Rows << (V.Matrix ? ":matrix" : "");
    if (V.Rate != Rate::Vertex)
      OS << ':' << getEnumName(V.Rate);
  }
}
