//===- PlaceVaryings.cpp - Moves varyings by semantic ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves inputs or outputs to the locations that a list gives their semantics.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Link/PlaceVaryings.h"
#include "Varyings.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VertexStarts.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// Gives the varyings that are not listed, and the entries that match none.
static std::pair<BitVector, BitVector>
relocate(MutableArrayRef<Varying> Varyings, ArrayRef<Varying> Places) {
  BitVector Unlisted(Varyings.size()), Unmatched(Places.size(), true);
  for (auto [Index, V] : enumerate(Varyings)) {
    Unlisted[Index] = !V.isBuiltin();
    for (const auto [Entry, Place] : enumerate(Places)) {
      if (!link::hasSemanticOf(Place, V))
        continue;
      if (Unlisted[Index])
        V.Location = Place.Location - (Place.SemanticIndex - V.SemanticIndex);
      Unlisted.reset(Index);
      Unmatched.reset(Entry);
    }
  }
  return {Unlisted, Unmatched};
}

PreservedAnalyses PlaceVaryingsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  if (!Options.AreOutputs) {
    relocate(IF->Inputs, Options.Places);
    return PreservedAnalyses::all();
  }
  if (!is_contained({Stage::Vertex, Stage::Domain, Stage::Geometry}, IF->Stage))
    return PreservedAnalyses::all();
  const auto [Unlisted, Unmatched] = relocate(IF->Outputs, Options.Places);
  // Those that must stay will get locations that nothing reads.
  for (const unsigned Index : Unlisted.set_bits())
    IF->Outputs[Index].Location = Unassigned;
  link::eraseOutputs(M, *IF, Unlisted);

  ShaderBuilder B(M);
  for (const unsigned Entry : Unmatched.set_bits()) {
    const Varying &V = IF->Outputs.emplace_back(Options.Places[Entry]);
    for (Instruction *Start : findVertexStarts(M, *IF, V.Stream)) {
      B.SetInsertPoint(Start);
      for (const unsigned Row : seq(std::max(V.Rows, 1U)))
        B.createOutputStore(
            IF->Outputs.size() - 1, B.getIndex(Row), 0,
            Constant::getNullValue(withWidth(B.getType(V.Type), V.Components)));
    }
  }
  return PreservedAnalyses::none();
}

void PlaceVaryingsPass::printParameters(raw_ostream &OS) const {
  OS << (Options.AreOutputs ? "outputs" : "inputs")
     << (Options.Places.empty() ? "" : ";");
  printVaryingList(OS, Options.Places);
}

Expected<VaryingPlaces> shaderopt::parseVaryingPlaces(StringRef Parameters) {
  const auto [Side, List] = Parameters.split(';');
  if (Side != "inputs" && Side != "outputs")
    return makeError("the first parameter must be 'inputs' or 'outputs'");
  VaryingPlaces Options = {Side == "outputs", {}};
  if (Error E = parseVaryingList(List).moveInto(Options.Places))
    return E;
  return Options;
}
