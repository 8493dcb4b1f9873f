//===- LinkTessellation.cpp - Moves tessellation modes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies the tessellation modes from the hull shader to the domain shader,
/// where GLSL declares them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/LinkTessellation.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

template <typename ModeT> static bool parseMode(StringRef Text, ModeT &Mode) {
  const std::optional<ModeT> Parsed = parseEnum<ModeT>(Text);
  Mode = Parsed.value_or(Mode);
  return Parsed.has_value();
}

static bool parseHullMode(StringRef Text, Modes &Hull) {
  if (Text.consume_front("domain="))
    return parseMode(Text, Hull.InputPrimitive) &&
           is_contained(
               {Primitive::Isolines, Primitive::Triangles, Primitive::Quads},
               Hull.InputPrimitive);
  if (Text.consume_front("spacing="))
    return parseMode(Text, Hull.Spacing);
  if (Text.consume_front("winding="))
    return parseMode(Text, Hull.Winding);
  Hull.OutputPrimitive = Primitive::Points;
  return Text == "point-mode";
}

Expected<TessellationOptions>
shaderopt::parseTessellationOptions(StringRef Parameters) {
  TessellationOptions Options;
  for (const StringRef Text : split(Parameters, ';')) {
    if (Text == "lower-left")
      Options.LowerLeft = true;
    else if (Text == "unlinked")
      Options.Unlinked = true;
    else if (!Text.empty() &&
             !parseHullMode(Text, Options.Hull ? *Options.Hull
                                               : Options.Hull.emplace()))
      return makeError(
          "unknown parameter '{0}'; expected domain=, spacing= or winding= "
          "with a mode, or point-mode, lower-left or unlinked",
          Text);
  }
  return Options;
}

template <typename ModeT> static void fillIn(ModeT &Own, ModeT Other) {
  if (Own == ModeT::None)
    Own = Other;
}

static bool isComplete(const Modes &Own) {
  const bool MakesTriangles = Own.InputPrimitive != Primitive::Isolines &&
                              Own.OutputPrimitive != Primitive::Points;
  return Own.InputPrimitive != Primitive::None &&
         Own.Spacing != Spacing::None &&
         (Own.Winding != Winding::None || !MakesTriangles);
}

PreservedAnalyses LinkTessellationPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Domain)
    return PreservedAnalyses::all();
  Modes &Own = IF->Modes;
  if (const std::optional<Modes> &Hull = Options.Hull) {
    fillIn(Own.InputPrimitive, Hull->InputPrimitive);
    fillIn(Own.OutputPrimitive, Hull->OutputPrimitive);
    fillIn(Own.Spacing, Hull->Spacing);
    fillIn(Own.Winding, Hull->Winding);
  } else if (!Options.Unlinked && !isComplete(Own)) {
    reportError(
        M.getContext(),
        "GLSL states the tessellation modes in the domain shader, but "
        "this one leaves them to its hull shader; name that with "
        "--prev (--next cannot tell), or give --unlinked to assume equal "
        "spacing and clockwise triangles");
    return PreservedAnalyses::all();
  }
  fillIn(Own.Spacing, Spacing::Equal);
  fillIn(Own.Winding, Winding::Cw);
  if (Options.LowerLeft)
    Own.Winding = Own.Winding == Winding::Cw ? Winding::Ccw : Winding::Cw;
  return PreservedAnalyses::all();
}

void LinkTessellationPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  if (Options.LowerLeft)
    OS << Separator << "lower-left";
  if (Options.Unlinked)
    OS << Separator << "unlinked";
  if (!Options.Hull)
    return;
  const Modes &Hull = *Options.Hull;
  if (Hull.InputPrimitive != Primitive::None)
    OS << Separator << "domain=" << getEnumName(Hull.InputPrimitive);
  if (Hull.Spacing != Spacing::None)
    OS << Separator << "spacing=" << getEnumName(Hull.Spacing);
  if (Hull.Winding != Winding::None)
    OS << Separator << "winding=" << getEnumName(Hull.Winding);
  if (Hull.OutputPrimitive == Primitive::Points)
    OS << Separator << "point-mode";
}
