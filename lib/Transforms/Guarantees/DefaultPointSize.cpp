//===- DefaultPointSize.cpp - Gives points a size -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes a point size of 1 in shaders that may draw points and write no size.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/DefaultPointSize.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VertexStarts.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool mayMakePoints(const Interface &IF,
                          const PointSizeOptions &Options) {
  if (IF.Stage != Stage::Domain && IF.Stage != Stage::Geometry)
    return IF.Stage == Stage::Vertex;
  return !Options.VertexOnly &&
         (IF.Modes.OutputPrimitive == Primitive::Points ||
          (IF.Stage == Stage::Domain && Options.PointMode));
}

PreservedAnalyses DefaultPointSizePass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  // Without a position, a stage cannot be the last before the rasterizer.
  if (!IF || !IF->Promises.DefaultPointSize || !mayMakePoints(*IF, Options) ||
      IF->findOutput(Builtin::PointSize) != Unassigned ||
      IF->findOutput(Builtin::Position) == Unassigned)
    return PreservedAnalyses::all();
  const unsigned Stream = IF->Outputs[IF->findOutput(Builtin::Position)].Stream;
  const unsigned Output = IF->getOrAddOutput(Builtin::PointSize);
  IF->Outputs[Output].Stream = Stream;
  ShaderBuilder B(M, getBuilderCache(M, AM));
  for (Instruction *Start : findVertexStarts(M, *IF, Stream)) {
    B.SetInsertPoint(Start);
    B.createOutputStore(Output, B.getIndex(0), 0, B.getFloat(1));
  }
  return PreservedAnalyses::none();
}

void DefaultPointSizePass::printParameters(raw_ostream &OS) const {
  OS << (Options.VertexOnly  ? "vertex-only"
         : Options.PointMode ? "point-mode"
                             : "");
}

Expected<PointSizeOptions>
shaderopt::parsePointSizeOptions(StringRef Parameters) {
  const PointSizeOptions Options = {Parameters == "vertex-only",
                                    Parameters == "point-mode"};
  if (!Parameters.empty() && !Options.VertexOnly && !Options.PointMode)
    return makeError(
        "unknown parameter '{0}'; expected vertex-only or point-mode",
        Parameters);
  return Options;
}
