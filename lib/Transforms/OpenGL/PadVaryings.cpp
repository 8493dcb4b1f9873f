//===- PadVaryings.cpp - Widens locations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pads each location to four components, so that OpenGL can link stages that
/// match by semantic. It changes only the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/PadVaryings.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/OpenGL/SplitVaryingArrays.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned FullWidth = 4;

static bool shareLocation(const Varying &A, const Varying &B) {
  return !A.isBuiltin() && !B.isBuiltin() &&
         A.Location < B.Location + B.getNumLocations() &&
         B.Location < A.Location + A.getNumLocations();
}

static void pad(std::vector<Varying> &Varyings, Stage S, bool IsOutput,
                bool PadsAll) {
  // Attributes and render targets need not match another declaration, so they
  // stay unless one of them is an array or a part of a location.
  if (S == (IsOutput ? Stage::Pixel : Stage::Vertex))
    PadsAll &= any_of(Varyings, [](const Varying &V) {
      return !V.isBuiltin() && (V.Component || (V.Rows && !V.Matrix));
    });
  const auto IsPadded = [&](const Varying &V) {
    return isLinkedBySemantic(V, S, IsOutput) ||
           (PadsAll && !V.isBuiltin() && getBitWidth(V.Type) == 32 &&
            V.XfbBuffer == Unassigned && !V.BlendIndex);
  };
  SmallVector<const Varying *, 8> Unpadded;
  for (const Varying &V : Varyings)
    if (!V.isBuiltin() && !IsPadded(V))
      Unpadded.push_back(&V);
  for (Varying &V : Varyings)
    if (IsPadded(V) && none_of(Unpadded, [&](const Varying *Other) {
          return shareLocation(V, *Other);
        }))
      V.SlotWidth = FullWidth;
}

static void padOutputs(Interface &IF, const PaddingOptions &Options) {
  pad(IF.Outputs, IF.Stage, /*IsOutput=*/true, Options.PadsAll);
  if (IF.Stage != Stage::Geometry ||
      uint64_t(IF.Modes.OutputVertices) * countVertexComponents(IF) <=
          Options.MaxGeometryOutputs)
    return;
  for (Varying &V : IF.Outputs)
    if (V.SlotWidth)
      V.SlotWidth = V.Component + V.Components;
  // An array may join the locations that it covers, so a width can spread.
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Varying &V : IF.Outputs)
      for (const Varying &Other : IF.Outputs)
        if (V.SlotWidth && V.SlotWidth < Other.SlotWidth &&
            shareLocation(V, Other)) {
          V.SlotWidth = Other.SlotWidth;
          Changed = true;
        }
}

PreservedAnalyses PadVaryingsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  pad(IF->Inputs, IF->Stage, /*IsOutput=*/false, Options.PadsAll);
  for (Varying &V : IF->Inputs)
    if (const auto Given = Options.InputWidths.find(V.Location);
        V.SlotWidth && Given != Options.InputWidths.end())
      V.SlotWidth = std::max(Given->second, V.Component + V.Components);
  padOutputs(*IF, Options);
  return PreservedAnalyses::all();
}

PaddingOptions shaderopt::getPaddingOptions(const Interface *Prev,
                                            unsigned MaxGeometryOutputs,
                                            bool PadsAll) {
  PaddingOptions Options = {MaxGeometryOutputs, {}, PadsAll};
  if (!Prev || Prev->Stage != Stage::Geometry)
    return Options;
  Interface Padded = *Prev;
  padOutputs(Padded, Options);
  for (const Varying &V : Padded.Outputs)
    for (unsigned Row = 0;
         V.SlotWidth && V.SlotWidth != FullWidth && Row != V.getNumLocations();
         ++Row)
      Options.InputWidths[V.Location + Row] = V.SlotWidth;
  return Options;
}

static constexpr StringLiteral LimitName = "max-geometry-outputs";

void PadVaryingsPass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  if (Options.PadsAll)
    OS << Separator << "all";
  if (Options.MaxGeometryOutputs != PaddingOptions().MaxGeometryOutputs)
    OS << Separator << LimitName << '=' << Options.MaxGeometryOutputs;
  for (const auto &[Location, Width] : Options.InputWidths)
    OS << Separator << Location << '=' << Width;
}

Expected<PaddingOptions> shaderopt::parsePaddingOptions(StringRef Parameters) {
  PaddingOptions Options;
  for (const StringRef Item : split(Parameters, ';')) {
    const auto [Name, Text] = Item.split('=');
    unsigned Location = 0, Number = 0;
    const bool HasNumber = to_integer(Text, Number, 10);
    if (Item == "all")
      Options.PadsAll = true;
    else if (HasNumber && Name == LimitName)
      Options.MaxGeometryOutputs = Number;
    else if (HasNumber && to_integer(Name, Location, 10) && Number <= FullWidth)
      Options.InputWidths[Location] = Number;
    else if (!Item.empty())
      return makeError("unknown parameter '{0}'; expected all, "
                       "max-geometry-outputs=<n> or <location>=<width>",
                       Item);
  }
  return Options;
}
