//===- InitializeOutputs.cpp - Complete the outputs -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the components of float outputs that a shader leaves unwritten the
/// defaults (0, 0, 0, 1).
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/InitializeOutputs.h"
#include "InitialValues.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses InitializeOutputsPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || !is_contained(
                 {Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry},
                 IF->Stage))
    return PreservedAnalyses::all();
  Function &F = *M.getFunction(IF->EntryPoints.front().Name);
  bool Changed = false;
  for (const auto &[Index, V] : enumerate(IF->Outputs))
    if (!V.isBuiltin() && !V.Rows && !V.Component && V.Rate == Rate::Vertex &&
        V.Type == ScalarType::F32)
      Changed |= initializeOutput(F, *IF, Index);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
