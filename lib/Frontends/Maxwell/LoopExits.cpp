//===- LoopExits.cpp - Warp operations on a loop's way out ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds back edges that are never taken, so that the warp operations between a
/// loop's exit and its pop stay inside the loop.
///
//===----------------------------------------------------------------------===//

#include "LoopExits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace shaderopt;
using maxwell::FlowGraph;
using maxwell::WithStack;

static bool isOnStack(const FlowGraph &Graph, uint32_t Entry, uint32_t Stack) {
  // An entry has a higher number than those below it.
  while (Stack > Entry)
    Stack = Graph.StackBelow[Stack];
  return Stack == Entry;
}

/// The registers keep their values on the new edge, so that it adds no path for
/// an address to be traced along.
static void addBackEdge(ShaderBuilder &B, Instruction *After,
                        BasicBlock *Header) {
  BasicBlock *Block = After->getParent();
  BasicBlock *Rest = Block->splitBasicBlock(After->getNextNode());
  Block->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Block);
  B.CreateCondBr(B.createTrue(), Rest, Header);
  for (PHINode &Phi : Header->phis())
    Phi.addIncoming(&Phi, Block);
}

void maxwell::keepExitsInLoops(ShaderBuilder &B, const FlowGraph &Graph,
                               ArrayRef<WithStack<BasicBlock>> Blocks,
                               ArrayRef<WithStack<Instruction>> WarpOps) {
  if (WarpOps.empty())
    return;
  DominatorTree Dominators(*WarpOps.front().first->getFunction());
  LoopInfo Loops(Dominators);
  DenseMap<BasicBlock *, uint32_t> Stacks(Blocks.begin(), Blocks.end());

  // For each block, the nearest dominating loop header whose stack is not
  // empty.
  DenseMap<BasicBlock *, BasicBlock *> Headers;
  auto GetHeaderAbove = [&](BasicBlock *Block) -> BasicBlock * {
    DomTreeNode *Parent = Dominators.getNode(Block)->getIDom();
    return Parent ? Headers.lookup(Parent->getBlock()) : nullptr;
  };
  for (DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
    BasicBlock *Block = Node->getBlock();
    BasicBlock *Header = Loops.isLoopHeader(Block) && Stacks.lookup(Block)
                             ? Block
                             : GetHeaderAbove(Block);
    Headers[Block] = Header;
  }

  // Only the last warp operation of a block needs an edge. The search skips
  // loops whose stack entry has been popped, up to a limit.
  constexpr unsigned MaxLoopsPassed = 64;
  SmallVector<std::pair<Instruction *, BasicBlock *>, 4> Edges;
  SmallPtrSet<BasicBlock *, 8> Seen;
  for (auto [Op, Stack] : reverse(WarpOps)) {
    BasicBlock *Header = Headers.lookup(Op->getParent());
    for (unsigned Passed = 0; Header && Passed != MaxLoopsPassed &&
                              !isOnStack(Graph, Stacks[Header], Stack);
         ++Passed)
      Header = GetHeaderAbove(Header);
    if (Header && isOnStack(Graph, Stacks[Header], Stack) &&
        !Loops.getLoopFor(Header)->contains(Op) &&
        Seen.insert(Op->getParent()).second)
      Edges.emplace_back(Op, Header);
  }
  for (auto [Op, Header] : Edges)
    addBackEdge(B, Op, Header);
}
