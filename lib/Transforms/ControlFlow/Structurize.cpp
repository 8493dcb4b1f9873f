//===- Structurize.cpp - Structures control flow --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns any control-flow graph into nested ifs, loops and switches. It
/// simplifies the graph, reads the convergence markers, makes the graph
/// reducible and restructures it. docs/control-flow.md describes these steps.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/Structurize.h"
#include "Irreducible.h"
#include "Ladders.h"
#include "Markers.h"
#include "RegionPlan.h"
#include "Restructurer.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

using BlockOrder = SmallVector<BasicBlock *, 16>;

static Error checkTerminators(const Function &F) {
  for (const BasicBlock &BB : F)
    if (!isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(BB.back()))
      return atSourceOf(
          BB.back(),
          makeError(unsupported("unsupported instruction '{0}'; a block must "
                                "end in br, switch, ret or unreachable"),
                    BB.back().getOpcodeName()));
  return Error::success();
}

static bool hasOneWayOut(const Instruction &Terminator) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator))
    return isa<ConstantInt>(Switch->getCondition()) ||
           all_equal(successors(Switch));
  const auto *Branch = dyn_cast<BranchInst>(&Terminator);
  return Branch && Branch->isConditional() &&
         (isa<ConstantInt>(Branch->getCondition()) ||
          Branch->getSuccessor(0) == Branch->getSuccessor(1));
}

/// Folds branches that go one way, removes the blocks that are unreachable, and
/// returns the others in reverse post-order.
static BlockOrder pruneGraph(Function &F) {
  size_t Count = 0;
  for (BasicBlock &BB : F) {
    ++Count;
    if (hasOneWayOut(BB.back()))
      ConstantFoldTerminator(&BB);
  }

  // LLVM's `post_order` would keep the blocks that it has seen in a hash table.
  BlockOrder Order;
  Order.reserve(Count);
  BitVector Seen(F.getMaxBlockNumber());
  SmallVector<std::pair<BasicBlock *, succ_range>, 16> Stack;
  const auto Visit = [&](BasicBlock *BB) {
    if (Seen[BB->getNumber()])
      return;
    Seen.set(BB->getNumber());
    Stack.emplace_back(BB, successors(BB));
  };
  Visit(&F.getEntryBlock());
  while (!Stack.empty()) {
    succ_range &Rest = Stack.back().second;
    if (Rest.empty()) {
      Order.push_back(Stack.pop_back_val().first);
      continue;
    }
    BasicBlock *Successor = *Rest.begin();
    Rest = drop_begin(Rest);
    Visit(Successor);
  }
  std::reverse(Order.begin(), Order.end());
  if (Order.size() != Count)
    EliminateUnreachableBlocks(F);
  return Order;
}

static void mergeStraightLines(BlockOrder &Order) {
  erase_if(Order, [](BasicBlock *BB) {
    const BasicBlock *Predecessor = BB->getUniquePredecessor();
    if (!Predecessor)
      return false;
    FoldSingleEntryPHINodes(BB);
    return Predecessor->getSingleSuccessor() && MergeBlockIntoPredecessor(BB);
  });
}

/// Removes the markers, and returns the blocks that they keep in a loop.
static Expected<SmallVector<LoopPin, 4>> takePins(Function &F) {
  Expected<SmallVector<EscapedMarker, 4>> Escaped = findEscapedMarkers(F);
  if (!Escaped)
    return Escaped.takeError();
  // What follows a marker may have been the code after the loop.
  for (const EscapedMarker &E : reverse(*Escaped)) {
    Instruction *Next = E.Marker->getNextNode();
    if (!E.StartsLoop &&
        (!Next->isTerminator() || Next->getNumSuccessors() > 1))
      Next->getParent()->splitBasicBlock(Next);
  }
  SmallVector<LoopPin, 4> Pins;
  for (const EscapedMarker &E : *Escaped)
    Pins.push_back({E.Marker->getParent(), E.Header});
  for (CallInst *Marker : findOps(F, ConvergenceMarkers))
    Marker->eraseFromParent();
  F.addFnAttr(PinnedAttribute);
  return Pins;
}

using LoopIDs = SmallDenseMap<const BasicBlock *, MDNode *>;

/// Removes `!llvm.loop` from the back edges, which may be replaced, and returns
/// it keyed by the loop's header.
static LoopIDs takeLoopIDs(ArrayRef<BasicBlock *> Order) {
  LoopIDs IDs;
  BitVector Seen(Order[0]->getParent()->getMaxBlockNumber());
  for (BasicBlock *BB : Order) {
    Seen.set(BB->getNumber());
    MDNode *ID = BB->back().getMetadata(LLVMContext::MD_loop);
    if (!ID)
      continue;
    BB->back().setMetadata(LLVMContext::MD_loop, nullptr);
    for (const BasicBlock *Header : successors(BB))
      if (Seen[Header->getNumber()])
        IDs[Header] = ID;
  }
  return IDs;
}

/// In a structured function, only a back edge leads to an earlier block.
static void restoreLoopIDs(Function &F, const LoopIDs &IDs) {
  if (IDs.empty())
    return;
  BitVector Seen(F.getMaxBlockNumber());
  for (BasicBlock &BB : F) {
    Seen.set(BB.getNumber());
    for (const BasicBlock *Header : successors(&BB))
      if (Seen[Header->getNumber()])
        BB.back().setMetadata(LLVMContext::MD_loop, IDs.lookup(Header));
  }
}

static Error structurize(Function &F) {
  if (Error E = checkTerminators(F))
    return E;
  if (F.hasFnAttribute(PinnedAttribute) || !findOps(F, {OpCode::True}).empty())
    if (Error E = markConvergence(F))
      return E;
  const bool HasMarkers = !findOps(F, ConvergenceMarkers).empty();
  if (hasSingleElement(F) && !HasMarkers)
    return Error::success();

  BlockOrder Order = pruneGraph(F);
  mergeStraightLines(Order);
  SmallVector<LoopPin, 4> Pins;
  if (HasMarkers) {
    if (Error E = takePins(F).moveInto(Pins))
      return E;
    Order = pruneGraph(F);
  }
  flattenLadders(Order);
  const LoopIDs IDs = takeLoopIDs(Order);

  RegionPlan Plan;
  while (!Plan.build(Order, Pins)) {
    if (Error E = makeReducible(F))
      return E;
    Order = pruneGraph(F);
  }
  if (Error E = restructure(F, Plan))
    return E;
  restoreLoopIDs(F, IDs);
  completeLocations(F);
  return Error::success();
}

Expected<bool> shaderopt::parseStructurizeOptions(StringRef Parameters) {
  if (!Parameters.empty() && Parameters != "drop-markers")
    return makeError("unknown parameter '{0}'; expected drop-markers",
                     Parameters);
  return Parameters.empty();
}

PreservedAnalyses StructurizePass::run(Function &F, FunctionAnalysisManager &) {
  Error E = structurize(F);
  if (!E && KeepMarkers && F.hasFnAttribute(PinnedAttribute))
    E = markConvergence(F);
  if (reportError(F.getContext(), std::move(E))) {
    // Later passes may still run, and need valid IR.
    F.deleteBody();
    new UnreachableInst(F.getContext(),
                        BasicBlock::Create(F.getContext(), "", &F));
  }
  return PreservedAnalyses::none();
}

void StructurizePass::printParameters(raw_ostream &OS) const {
  if (!KeepMarkers)
    OS << "drop-markers";
}
