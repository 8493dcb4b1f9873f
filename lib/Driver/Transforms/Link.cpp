//===- Link.cpp - Linking in the driver -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the options that stand for a neighbouring stage's bytes.
///
//===----------------------------------------------------------------------===//

#include "Component.h"
#include "shaderopt/IR/VaryingList.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static Error addPlaces(StringRef Text, std::vector<Varying> &Places) {
  Expected<std::vector<Varying>> Listed =
      parseVaryingList(join(split(Text, ','), ";"));
  if (!Listed)
    return Listed.takeError();
  for (Varying &V : *Listed) {
    V.Semantic = StringRef(V.Semantic).upper();
    Places.push_back(std::move(V));
  }
  return Error::success();
}

static Error setHullModes(TranslateOptions &O, const OptionValue &V) {
  const auto [First, Second] = V.Text.split(',');
  Modes Hull;
  Hull.Spacing = parseEnum<Spacing>(First).value_or(Spacing::None);
  Hull.Winding = parseEnum<Winding>(Second).value_or(Winding::None);
  if (Second == "points")
    Hull.OutputPrimitive = Primitive::Points;
  if (Hull.Spacing == Spacing::None ||
      (Hull.Winding == Winding::None && Second != "points" &&
       Second != "lines"))
    return makeError(
        "'{0}' is not "
        "<equal|fractional_odd|fractional_even>,<cw|ccw|lines|points>",
        V.Text);
  O.HullModes = Hull;
  return Error::success();
}

static constexpr OptionInfo Rows[] = {
    {"place-inputs", "semantic:index:location,...",
     "Move inputs to these locations",
     [](TranslateOptions &O, const OptionValue &V) {
       return addPlaces(V.Text, O.InputPlaces);
     }},
    {"place-outputs", "semantic:index:location,...",
     "Write exactly these outputs, at these locations",
     [](TranslateOptions &O, const OptionValue &V) {
       return addPlaces(V.Text, O.OutputPlaces ? *O.OutputPlaces
                                               : O.OutputPlaces.emplace());
     }},
    {"hull-modes", "spacing,cw|ccw|lines|points",
     "How the hull shader before a domain shader tessellates", setHullModes},
};

OptionGroup shaderopt::getLinkOptions() { return {"Linking options", Rows}; }
