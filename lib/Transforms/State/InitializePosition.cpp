//===- InitializePosition.cpp - Complete the position ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the components of the position that a shader leaves unwritten the
/// defaults (0, 0, 0, 1).
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/InitializePosition.h"
#include "InitialValues.h"
#include "MeshPosition.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned AllComponents = 0xf;

static bool initializeMesh(Function &F, Interface &IF, unsigned Position) {
  const auto Runs = findStoreRuns(F, Position);
  if (Runs && !Runs->empty() && all_of(*Runs, [](const StoreRun &Run) {
        return getStoredComponents(Run) == AllComponents;
      }))
    return false;
  ShaderBuilder B(*F.getParent());
  stagePositions(B, IF, F, [](PositionParts &) {});
  return true;
}

PreservedAnalyses InitializePositionPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  const unsigned Position = IF ? IF->findOutput(Builtin::Position) : Unassigned;
  if (Position == Unassigned)
    return PreservedAnalyses::all();
  Function &F = *M.getFunction(IF->EntryPoints.front().Name);
  if (!(IF->Stage == Stage::Mesh ? initializeMesh(F, *IF, Position)
                                 : initializeOutput(F, *IF, Position)))
    return PreservedAnalyses::all();
  return PreservedAnalyses::none();
}
