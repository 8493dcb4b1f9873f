//===- Companions.cpp - Geometry shaders for hosts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the pass-through geometry shaders for points, lines and triangles as
/// shader IR, and translates them.
///
//===----------------------------------------------------------------------===//

#include "Companions.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool isForwarded(const Varying &V) {
  return V.Forwards != Builtin::None;
}

static Interface declareCopies(const Interface &Before, Primitive Kind,
                               const Environment &Env) {
  Interface IF;
  IF.Stage = Stage::Geometry;
  IF.Modes.InputPrimitive = IF.Modes.OutputPrimitive = Kind;
  for (Varying V : Before.Outputs) {
    if (V.Builtin == Builtin::PointSize &&
        (Kind != Primitive::Points || !Env.has(Feature::LatePointSize)))
      continue;
    V.SlotWidth = 0;
    IF.Outputs.push_back(isForwarded(V) ? Varying::forBuiltin(V.Forwards) : V);
    V.Forwards = Builtin::None;
    V.Invariant = false;
    IF.Inputs.push_back(std::move(V));
  }
  IF.Modes.OutputVertices = Kind == Primitive::Points  ? 1
                            : Kind == Primitive::Lines ? 2
                                                       : 3;
  return IF;
}

static void buildCopies(Module &M, Interface &IF) {
  initializeModule(M);
  ShaderBuilder B(M);
  B.createEntryPoint(IF, "main", Stage::Geometry, /*FlushDenormals=*/false);
  const unsigned NumCopies = IF.Inputs.size();
  // The pixel shader takes this from the geometry shader, once there is one.
  Value *Id = B.createBuiltinLoad(IF, Builtin::PrimitiveId);
  for (const unsigned Vertex : seq(IF.Modes.OutputVertices)) {
    for (const unsigned Index : seq(NumCopies)) {
      const Varying &V = IF.Inputs[Index];
      Type *T = withWidth(B.getType(V.Type), V.Components);
      for (const unsigned Row : seq(std::max(V.Rows, 1U)))
        B.createOutputStore(Index, B.getIndex(Row), 0,
                            B.createInputLoad(T, Index, B.getIndex(Row), 0,
                                              B.getIndex(Vertex)));
    }
    B.createOutputStore(IF.getOrAddOutput(Builtin::PrimitiveId), B.getIndex(0),
                        0, Id);
    B.createEmitVertex(0);
  }
  B.CreateRetVoid();
}

Error shaderopt::writeCompanions(const Interface &IF, const Job &J,
                                 FeatureSet &Needs, Translation &Result) {
  // A later stage reads the ordinary output, and chooses for itself.
  if (none_of(IF.Outputs, isForwarded) || !J.mayFeedRasterizer())
    return Error::success();
  const TranslateOptions &Given = J.Options;
  TranslateOptions Options;
  std::tie(Options.Target, Options.Text, Options.Env, Options.Device,
           Options.PresentFeatures, Options.MissingFeatures,
           Options.Workarounds) =
      std::tie(Given.Target, Given.Text, Given.Env, Given.Device,
               Given.PresentFeatures, Given.MissingFeatures, Given.Workarounds);
  // The copies pass the position on as it comes.
  Options.ClipSpace.KeepsDepth = true;
  LLVMContext Context;
  for (const Primitive Kind :
       {Primitive::Points, Primitive::Lines, Primitive::Triangles}) {
    Module M("", Context);
    Interface Copies = declareCopies(IF, Kind, J.Env);
    buildCopies(M, Copies);
    storeInterface(M, Copies);
    Needs.set(findRequiredFeatures(M, Copies, J.Env));
    Expected<Translation> Written = writeShader(M, Options);
    if (!Written)
      return inContext("the geometry shader that chooses the layer or viewport",
                       Written.takeError());
    Result.Companions.push_back({Kind, std::move(Written->Output)});
  }
  Result.Warnings.emplace_back(
      "the device lets only a geometry shader choose the layer or viewport, so "
      "bind one of the geometry "
      "shaders that come with this output");
  return Error::success();
}
