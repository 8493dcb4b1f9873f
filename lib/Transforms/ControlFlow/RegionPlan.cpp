//===- RegionPlan.cpp - Where each block will stand -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the loops and followers of a reducible function.
///
//===----------------------------------------------------------------------===//

#include "RegionPlan.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

/// An exit path that is placed inside its loop runs once for each iteration in
/// which some lane leaves, so it should be short.
static constexpr unsigned MaxInstructionsOnWayOut = 128;

void RegionPlan::linkToDominator(unsigned Index) {
  Node &N = Nodes[Index];
  Dominators.attach(Index, N.Dominator);
  N.NextSibling = std::exchange(Nodes[N.Dominator].FirstChild, Index);
}

/// In a reducible graph, back edges change no dominator, so one pass over the
/// forward edges finds them all.
bool RegionPlan::readEdges(LoopMembers &Latches) {
  SmallVector<unsigned, 16> LastPredecessor(size(), None);
  for (unsigned From = 0; From < size(); ++From) {
    if (From != 0)
      linkToDominator(From);
    Nodes[From].EndsInSwitch = isa<SwitchInst>(Nodes[From].BB->back());
    for (const BasicBlock *Successor : successors(Nodes[From].BB)) {
      unsigned To = indexOf(Successor);
      if (std::exchange(LastPredecessor[To], From) == From)
        continue;
      if (To > From) {
        Node &N = Nodes[To];
        N.IsFollower = ++N.Predecessors > 1;
        N.Dominator = N.IsFollower
                          ? Dominators.findCommonAncestor(N.Dominator, From)
                          : From;
        continue;
      }
      if (!dominates(To, From))
        return false;
      Nodes[To].Loop = To;
      Latches.emplace_back(To, From);
    }
  }
  return true;
}

/// A loop is the blocks from which one of its \p Members can be reached without
/// passing the header. Inner loops are found first.
void RegionPlan::findLoops(LoopMembers &Members) {
  sort(Members);
  SmallVector<unsigned, 16> Worklist;
  for (auto [Header, Member] : reverse(Members)) {
    Worklist.push_back(Member);
    while (!Worklist.empty()) {
      unsigned Index = Worklist.pop_back_val();
      if (Nodes[Index].Loop == None) {
        Nodes[Index].Loop = Header;
      } else {
        Index = Nodes[Index].Loop;
        while (Nodes[Index].OuterLoop != None)
          Index = Nodes[Index].OuterLoop;
        if (Index == Header)
          continue;
        Nodes[Index].OuterLoop = Header;
      }
      for (const BasicBlock *Predecessor : predecessors(Nodes[Index].BB))
        if (indexOf(Predecessor) < Index)
          Worklist.push_back(indexOf(Predecessor));
    }
  }
}

/// How many edges leave each loop, by header.
SmallVector<unsigned, 16> RegionPlan::countExits() const {
  SmallVector<unsigned, 16> Exits(size());
  // An edge leaves the loops from its source's up to its target's. Mark those
  // two ends, and then sum over the tree of loops.
  for (unsigned From = 0; From < size(); ++From) {
    if (Nodes[From].Loop == None)
      continue;
    for (const BasicBlock *Successor : successors(Nodes[From].BB)) {
      unsigned To = indexOf(Successor);
      unsigned Kept = To <= From ? To : getLoopAround(To);
      ++Exits[Nodes[From].Loop];
      if (Kept != None)
        --Exits[Kept];
    }
  }
  for (unsigned Index = size(); Index-- > 0;)
    if (Nodes[Index].OuterLoop != None)
      Exits[Nodes[Index].OuterLoop] += Exits[Index];
  return Exits;
}

/// Whether the code that a block dominates is short, and gives the same results
/// whether or not it waits for the lanes that are still in the loop.
bool RegionPlan::mayRunInLoop(unsigned Index) const {
  unsigned Size = 0;
  SmallVector<unsigned, 8> Worklist = {Index};
  while (!Worklist.empty()) {
    const unsigned Dominated = Worklist.pop_back_val();
    if (isHeader(Dominated))
      return false;
    const Node &N = Nodes[Dominated];
    if (Dominated != Index && N.NextSibling != None)
      Worklist.push_back(N.NextSibling);
    if (N.FirstChild != None)
      Worklist.push_back(N.FirstChild);
    for (const Instruction &I : *N.BB) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (++Size > MaxInstructionsOnWayOut || (Call && Call->isConvergent()))
        return false;
    }
  }
  return true;
}

/// Places each exit block of a loop after the loop. A loop with several such
/// followers needs a variable that selects among them, so those that can stay
/// inside the loop do.
void RegionPlan::chooseLoopFollowers() {
  SmallVector<unsigned, 16> Exits = countExits();
  SmallVector<unsigned, 16> Returns(size());
  SmallVector<unsigned, 8> Candidates;
  for (unsigned Index = 1; Index < size(); ++Index) {
    Node &N = Nodes[Index];
    if (N.IsFollower || !leavesLoop(Index))
      continue;
    N.IsFollower = true;
    unsigned Loop = Nodes[N.Dominator].Loop;
    if (Exits[Loop] > 1 && mayRunInLoop(Index)) {
      Candidates.push_back(Index);
      Returns[Loop] += succ_empty(N.BB);
    }
  }
  // An exit that returns needs no `break`, so it stays inside. If only one
  // other exit remains, that one follows the loop.
  for (unsigned Index : Candidates) {
    Node &N = Nodes[Index];
    unsigned Loop = Nodes[N.Dominator].Loop;
    unsigned Breaks = Exits[Loop] - Returns[Loop];
    N.IsFollower = Breaks == (succ_empty(N.BB) ? 0 : 1);
    if (Breaks == 0)
      --Returns[Loop];
  }
}

void RegionPlan::linkFollowers() {
  for (unsigned Index = 1; Index < size(); ++Index) {
    Node &N = Nodes[Index];
    if (!N.IsFollower)
      continue;
    unsigned *List = &Nodes[N.Dominator].Followers;
    for (unsigned Loop = Nodes[N.Dominator].Loop; Loop != getLoopAround(Index);
         Loop = Nodes[Loop].OuterLoop)
      List = &Nodes[Loop].LoopFollowers;
    N.NextFollower = std::exchange(*List, Index);
  }
}

bool RegionPlan::build(ArrayRef<BasicBlock *> Order, ArrayRef<LoopPin> Pins) {
  Nodes.clear();
  Dominators = GrowingTree(Order.size());
  Nodes.reserve(Order.size());
  Indices.assign(Order.front()->getParent()->getMaxBlockNumber(), None);
  for (BasicBlock *BB : Order) {
    Indices[BB->getNumber()] = size();
    Nodes.push_back({BB});
  }

  LoopMembers Members;
  if (!readEdges(Members))
    return false;
  for (const LoopPin &Pin : Pins)
    if (isHeader(indexOf(Pin.Header)) &&
        dominates(indexOf(Pin.Header), indexOf(Pin.Block)))
      Members.emplace_back(indexOf(Pin.Header), indexOf(Pin.Block));
  if (!Members.empty()) {
    findLoops(Members);
    chooseLoopFollowers();
  }
  linkFollowers();
  return true;
}
