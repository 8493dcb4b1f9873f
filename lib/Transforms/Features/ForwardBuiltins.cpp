//===- ForwardBuiltins.cpp - Makes built-ins plain ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Passes the layer and the viewport index on to a geometry shader, on devices
/// where no earlier stage may write them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/ForwardBuiltins.h"
#include "shaderopt/IR/EraseVaryings.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"

using namespace llvm;
using namespace shaderopt;

/// Removes the output \p Kind if it is always 0, which is also its default.
static void dropIfZero(Module &M, Interface &IF, Builtin Kind) {
  const unsigned Output = IF.findOutput(Kind);
  if (Output == Unassigned)
    return;
  SmallVector<ShaderOp *, 4> Stores;
  for (ShaderOp *Access :
       findOps(M, {OpCode::OutputStore, OpCode::OutputLoad})) {
    if (cast<VaryingAccessOp>(Access)->getVarying() != Output)
      continue;
    const auto *Store = dyn_cast<OutputStoreOp>(Access);
    const auto *Known = Store ? dyn_cast<Constant>(Store->getValue()) : nullptr;
    if (!Known || !Known->isNullValue())
      return;
    Stores.push_back(Access);
  }
  for (ShaderOp *Store : Stores)
    Store->eraseFromParent();
  eraseVaryings(M, IF, /*AreOutputs=*/true,
                BitVector(IF.Outputs.size()).set(Output));
}

PreservedAnalyses ForwardBuiltinsPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || !is_contained({Stage::Vertex, Stage::Domain}, IF->Stage) ||
      any_of(IF->Outputs,
             [](const Varying &V) { return V.XfbBuffer != Unassigned; }))
    return PreservedAnalyses::all();
  if (!Env.has(Feature::OutputLayer))
    dropIfZero(M, *IF, Builtin::Layer);
  if (!Env.has(Feature::OutputViewport))
    dropIfZero(M, *IF, Builtin::ViewportIndex);
  if (!Env.has(Feature::Geometry))
    return PreservedAnalyses::none();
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
  return PreservedAnalyses::none();
}
