//===- InitialValues.cpp - Outputs that start as (0, 0, 0, 1) -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Stores defaults to the components of an output that some path does not
/// write. It walks backwards from where each vertex is emitted, and inserts the
/// stores where the vertex starts.
///
//===----------------------------------------------------------------------===//

#include "InitialValues.h"
#include "MeshPosition.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;

/// Instructions, each with a bit for some components of an output.
using ComponentsAt = SmallVector<std::pair<Instruction *, unsigned>, 4>;

/// The instructions that emit a vertex: returns, or `emit.vertex` in a geometry
/// shader.
static ComponentsAt findEnds(Function &F, Stage S, unsigned Stream,
                             unsigned AllComponents) {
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
                                  unsigned Output) {
  MapVector<Instruction *, unsigned> Starts;
  SmallDenseMap<BasicBlock *, unsigned> Searched;
  ComponentsAt Work =
      findEnds(F, IF.Stage, IF.Outputs[Output].Stream,
               maskTrailingOnes<unsigned>(IF.Outputs[Output].Components));
  while (!Work.empty()) {
    auto [I, Missing] = Work.pop_back_val();
    for (Instruction *Prev;
         Missing && (Prev = I->getPrevNode()) && !isa<EmitVertexOp>(Prev);
         I = Prev)
      if (const auto *Store = dyn_cast<OutputStoreOp>(Prev);
          Store && Store->getVarying() == Output)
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

bool shaderopt::initializeOutput(Function &F, Interface &IF, unsigned Output) {
  const ComponentsAt Starts = findUnwritten(F, IF, Output);
  for (const auto &[Start, Missing] : Starts) {
    ShaderBuilder B(Start);
    PositionParts Parts = getInitialPosition(B);
    for (auto [Component, Part] : enumerate(Parts))
      if (!(Missing >> Component & 1))
        Part = nullptr;
    storePosition(B, Output, Parts,
                  IF.Stage == Stage::Hull
                      ? B.createBuiltinLoad(IF, Builtin::InvocationId)
                      : nullptr);
  }
  return !Starts.empty();
}
