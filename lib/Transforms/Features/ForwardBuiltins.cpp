//===- ForwardBuiltins.cpp - Makes built-ins plain ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Changes only the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ForwardBuiltins.h"
#include "shaderopt/IR/InterfaceAnalysis.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses ForwardBuiltinsPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || !is_contained({Stage::Vertex, Stage::Domain}, IF->Stage) ||
      !Env.has(Feature::Geometry) || any_of(IF->Outputs, [](const Varying &V) {
        return V.XfbBuffer != Unassigned;
      }))
    return PreservedAnalyses::all();
  const bool Lacks = (!Env.has(Feature::OutputLayer) &&
                      IF->findOutput(Builtin::Layer) != Unassigned) ||
                     (!Env.has(Feature::OutputViewport) &&
                      IF->findOutput(Builtin::ViewportIndex) != Unassigned);
  // A geometry shader can read neither of the two as a built-in.
  for (Varying &V : IF->Outputs) {
    if (!Lacks ||
        !is_contained({Builtin::Layer, Builtin::ViewportIndex}, V.Builtin))
      continue;
    V.Forwards = std::exchange(V.Builtin, Builtin::None);
    V.Name = ("forwarded_" + getEnumName(V.Forwards)).str();
    V.Semantic.clear();
    V.Location = Unassigned;
    V.Component = 0;
  }
  return PreservedAnalyses::all();
}
