//===- NormalizeControlPoints.cpp - Places the control-point phase --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inlines a hull shader's control-point phase into its entry point, or adds a
/// pass-through phase.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Hull/NormalizeControlPoints.h"
#include "Phases.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;

/// The input with the same location and type as \p Output, or Unassigned.
static unsigned findSource(const Interface &IF, const Varying &Output) {
  const auto Describe = [](const Varying &V) {
    return std::tie(V.Builtin, V.Location, V.Component, V.Components, V.Rows,
                    V.Type, V.Rate);
  };
  for (auto [Index, Input] : enumerate(IF.Inputs))
    if (Describe(Input) == Describe(Output))
      return Index;
  return Unassigned;
}

static void redirectLoads(Module &M, ArrayRef<unsigned> Sources) {
  for (Function &F : M) {
    if (!declaresOp(F, OpCode::OutputLoad))
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Load = dyn_cast<OutputLoadOp>(U);
      if (!Load || Load->getVarying() >= Sources.size() ||
          Sources[Load->getVarying()] == Unassigned)
        continue;
      Load->replaceAllUsesWith(ShaderBuilder(Load).createInputLoad(
          Load->getType(), Sources[Load->getVarying()], Load->getRow(),
          Load->getComponent(), Load->getVertex()));
      Load->eraseFromParent();
    }
  }
}

static Error passThrough(ShaderBuilder &B, const Interface &IF, Value *Point) {
  SmallVector<unsigned, 8> Sources(IF.Outputs.size(), Unassigned);
  for (auto [Index, Output] : enumerate(IF.Outputs)) {
    if (!IF.getOutputVertexCount(Output))
      continue;
    const unsigned Source = Sources[Index] = findSource(IF, Output);
    if (Source == Unassigned ||
        (IF.Modes.InputVertices &&
         IF.Modes.OutputVertices > IF.Modes.InputVertices))
      return makeError("without a control-point phase, the output {0}{1} is a "
                       "copy of an input, but no input has its location and "
                       "type for every control point",
                       Output.Semantic, Output.SemanticIndex);
    Type *T = withWidth(B.getType(Output.Type), Output.Components);
    for (const unsigned Row : seq(std::max(Output.Rows, 1u))) {
      Value *Copy = B.createInputLoad(T, Source, B.getIndex(Row), 0, Point);
      B.createOutputStore(Index, B.getIndex(Row), 0, Copy, Point);
    }
  }
  redirectLoads(B.getModule(), Sources);
  return Error::success();
}

static Error normalize(Module &M, Interface &IF) {
  Expected<hull::Phases> Found =
      hull::findPhases(M, IF, ControlPointPhaseAttribute);
  if (!Found)
    return Found.takeError();
  if (Found->List.size() > 1)
    return makeError("a hull shader has at most one control-point phase");
  ShaderBuilder B(
      &*Found->Entry->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Point = B.createBuiltinLoad(IF, Builtin::InvocationId);
  cast<CallInst>(Point)->addRangeRetAttr(
      {APInt(32, 0), APInt(32, std::max(IF.Modes.OutputVertices, 1u))});
  if (Found->List.empty())
    return passThrough(B, IF, Point);
  B.CreateCall(Found->List.front(), Point);
  return hull::inlinePhase(*Found->List.front());
}

PreservedAnalyses NormalizeControlPointsPass::run(Module &M,
                                                  ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Hull)
    return PreservedAnalyses::all();
  reportError(M.getContext(), normalize(M, *IF));
  return PreservedAnalyses::none();
}
