//===- InitializePosition.cpp - Complete the position ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks backwards from where each vertex is finished, to find the components
/// that some path does not write, and stores those where the vertex starts.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/InitializePosition.h"
#include "MeshPosition.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned AllComponents = 0xf;

/// Instructions, each with a bit for some components of the position.
using ComponentsAt = SmallVector<std::pair<Instruction *, unsigned>, 4>;

/// The instructions that hand the position on.
static ComponentsAt findEnds(Function &F, Stage S, unsigned Stream) {
  ComponentsAt Ends;
  for (BasicBlock &Block : F) {
    if (S != Stage::Geometry) {
      if (isa<ReturnInst>(Block.back()))
        Ends.emplace_back(&Block.back(), AllComponents);
      continue;
    }
    for (Instruction &I : Block)
      if (const auto *Emit = dyn_cast<EmitVertexOp>(&I);
          Emit && Emit->getStream() == Stream)
        Ends.emplace_back(&I, AllComponents);
  }
  return Ends;
}

/// The first instruction of each vertex that may be finished without some
/// components, and those components.
static ComponentsAt findUnwritten(Function &F, const Interface &IF,
                                  unsigned Position) {
  MapVector<Instruction *, unsigned> Starts;
  SmallDenseMap<BasicBlock *, unsigned> Searched;
  ComponentsAt Work = findEnds(F, IF.Stage, IF.Outputs[Position].Stream);
  while (!Work.empty()) {
    auto [I, Missing] = Work.pop_back_val();
    for (Instruction *Prev;
         Missing && (Prev = I->getPrevNode()) && !isa<EmitVertexOp>(Prev);
         I = Prev)
      if (const auto *Store = dyn_cast<OutputStoreOp>(Prev);
          Store && Store->getVarying() == Position)
        Missing &= ~getStoredComponents(*Store);
    if (!Missing)
      continue;
    if (I->getPrevNode() || I->getParent()->isEntryBlock()) {
      Starts[I] |= Missing;
      continue;
    }
    for (BasicBlock *Predecessor : predecessors(I->getParent())) {
      unsigned &Done = Searched[Predecessor];
      if (Missing & ~Done)
        Work.emplace_back(Predecessor->getTerminator(), Missing & ~Done);
      Done |= Missing;
    }
  }
  return {Starts.begin(), Starts.end()};
}

static bool initializeVertices(Function &F, Interface &IF, unsigned Position) {
  const ComponentsAt Starts = findUnwritten(F, IF, Position);
  for (const auto &[Start, Missing] : Starts) {
    ShaderBuilder B(Start);
    PositionParts Parts = getInitialPosition(B);
    for (auto [Component, Part] : enumerate(Parts))
      if (!(Missing >> Component & 1))
        Part = nullptr;
    storePosition(B, Position, Parts,
                  IF.Stage == Stage::Hull
                      ? B.createBuiltinLoad(IF, Builtin::InvocationId)
                      : nullptr);
  }
  return !Starts.empty();
}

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
                                 : initializeVertices(F, *IF, Position)))
    return PreservedAnalyses::all();
  return PreservedAnalyses::none();
}
