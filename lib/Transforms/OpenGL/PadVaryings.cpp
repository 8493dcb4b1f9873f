//===- PadVaryings.cpp - Widens locations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Changes only the interface.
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

static void pad(std::vector<Varying> &Varyings, Stage S, bool IsOutput) {
  SmallVector<const Varying *, 8> Unlinked;
  for (const Varying &V : Varyings)
    if (!V.isBuiltin() && !isLinkedBySemantic(V, S, IsOutput))
      Unlinked.push_back(&V);
  for (Varying &V : Varyings)
    if (isLinkedBySemantic(V, S, IsOutput) &&
        none_of(Unlinked,
                [&](const Varying *Other) { return shareLocation(V, *Other); }))
      V.SlotWidth = FullWidth;
}

static void padOutputs(Interface &IF, unsigned MaxGeometryOutputs) {
  pad(IF.Outputs, IF.Stage, /*IsOutput=*/true);
  if (IF.Stage != Stage::Geometry ||
      uint64_t(IF.Modes.OutputVertices) * countVertexComponents(IF) <=
          MaxGeometryOutputs)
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
  pad(IF->Inputs, IF->Stage, /*IsOutput=*/false);
  for (Varying &V : IF->Inputs)
    if (const auto Given = Options.InputWidths.find(V.Location);
        V.SlotWidth && Given != Options.InputWidths.end())
      V.SlotWidth = std::max(Given->second, V.Component + V.Components);
  padOutputs(*IF, Options.MaxGeometryOutputs);
  return PreservedAnalyses::all();
}

PaddingOptions shaderopt::getPaddingOptions(const Interface *Prev,
                                            unsigned MaxGeometryOutputs) {
  PaddingOptions Options = {MaxGeometryOutputs, {}};
  if (!Prev || Prev->Stage != Stage::Geometry)
    return Options;
  Interface Padded = *Prev;
  padOutputs(Padded, MaxGeometryOutputs);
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
    if (HasNumber && Name == LimitName)
      Options.MaxGeometryOutputs = Number;
    else if (HasNumber && to_integer(Name, Location, 10) && Number <= FullWidth)
      Options.InputWidths[Location] = Number;
    else if (!Item.empty())
      return makeError("unknown parameter '{0}'", Item);
  }
  return Options;
}
