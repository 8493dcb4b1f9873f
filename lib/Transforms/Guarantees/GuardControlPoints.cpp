//===- GuardControlPoints.cpp - Guards hull stores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drops a hull shader's stores to the control points of other invocations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/GuardControlPoints.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Predication.h"
#include "shaderopt/IR/ShaderBuilder.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses GuardControlPointsPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Hull)
    return PreservedAnalyses::all();
  const auto Strays = findOps(M, OpCode::OutputStore, [&](CallInst &Store) {
    const Value *Vertex = cast<OutputStoreOp>(Store).getVertex();
    const auto *Load = dyn_cast_or_null<InputLoadOp>(Vertex);
    return Vertex && !(Load && IF->Inputs[Load->getVarying()].Builtin ==
                                   Builtin::InvocationId);
  });
  for (ShaderOp *Store : reverse(Strays)) {
    ShaderBuilder B(Store);
    Use &Vertex = Store->getArgOperandUse(OutputStoreOp::VertexArg);
    Value *Own = B.createBuiltinLoad(*IF, Builtin::InvocationId);
    Value *IsOwn = B.CreateICmpEQ(Vertex, Own);
    Vertex.set(Own);
    runOnlyIf(IsOwn, *Store);
  }
  return Strays.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
