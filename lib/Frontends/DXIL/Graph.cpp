//===- Graph.cpp - The blocks of a bitcode function -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes the reverse post-order, the predecessors and the dominators of a
/// function's blocks. In that order each block follows its forward
/// predecessors, so one pass finds the dominators.
///
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include "shaderopt/Support/GrowingTree.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace shaderopt::dxil;

namespace {

struct Successors {
  const bc::Instruction &Terminator;

  Successors(const bc::Module &M, bc::Block B)
      : Terminator(M.Instructions[B.End - 1]) {}

  size_t size() const {
    const size_t NumOperands = Terminator.Operands.size();
    if (Terminator.Opcode == Instruction::Br)
      return NumOperands == 1 ? 1 : 2;
    return Terminator.Opcode == Instruction::Switch ? NumOperands / 2 : 0;
  }

  uint32_t operator[](size_t I) const {
    return Terminator
        .Operands[Terminator.Opcode == Instruction::Br ? I : 2 * I + 1];
  }
};

} // namespace

Graph::Graph(const bc::Module &M, const bc::Function &F)
    : Nodes(F.Blocks.size()) {
  findOrder(M, F);
  findEdges(M, F);
  findDominators();
}

void Graph::findOrder(const bc::Module &M, const bc::Function &F) {
  // Each block on the path, and how many of its successors are left. Taking
  // them from the last keeps the order close to the source's.
  SmallVector<std::pair<uint32_t, uint32_t>, 32> Path;
  const auto Enter = [&](uint32_t Block) {
    Nodes[Block].Position = 0;
    Path.emplace_back(Block, Successors(M, F.Blocks[Block]).size());
  };
  Order.reserve(Nodes.size());
  for (Enter(0); !Path.empty();) {
    auto &[Block, Left] = Path.back();
    if (Left == 0)
      Order.push_back(Path.pop_back_val().first);
    else if (const uint32_t Next = Successors(M, F.Blocks[Block])[--Left];
             Nodes[Next].Position == bc::None)
      Enter(Next);
  }
  std::reverse(Order.begin(), Order.end());
  for (const auto [Position, Block] : enumerate(Order))
    Nodes[Block].Position = Position;
}

void Graph::findEdges(const bc::Module &M, const bc::Function &F) {
  const auto ForEachEdge = [&](auto Visit) {
    for (const uint32_t From : Order) {
      const Successors Next(M, F.Blocks[From]);
      for (size_t I = 0, E = Next.size(); I != E; ++I)
        Visit(From, Nodes[Next[I]]);
    }
  };
  ForEachEdge([](uint32_t, Node &To) { ++To.NumEdges; });
  uint32_t Total = 0;
  for (Node &N : Nodes) {
    N.FirstEdge = Total;
    Total += std::exchange(N.NumEdges, 0);
  }
  Edges.resize_for_overwrite(Total);
  ForEachEdge([&](uint32_t From, Node &To) {
    Edges[To.FirstEdge + To.NumEdges++] = From;
  });
}

void Graph::findDominators() {
  const ArrayRef<uint32_t> Rest = order().drop_front();
  GrowingTree ByPosition(Order.size());
  for (const uint32_t Block : Rest) {
    Node &N = Nodes[Block];
    unsigned Dominator = Nodes[predecessors(Block).front()].Position;
    for (const uint32_t From : predecessors(Block).drop_front())
      if (Nodes[From].Position < N.Position)
        Dominator =
            ByPosition.findCommonAncestor(Dominator, Nodes[From].Position);
    ByPosition.attach(N.Position, Dominator);
    N.Parent = Order[Dominator];
  }

  for (const uint32_t Block : reverse(Rest))
    Nodes[Nodes[Block].Parent].Size += Nodes[Block].Size;
  for (const uint32_t Block : Rest) {
    Node &N = Nodes[Block];
    N.Preorder = Nodes[N.Parent].NextPreorder;
    N.NextPreorder = N.Preorder + 1;
    Nodes[N.Parent].NextPreorder += N.Size;
  }

  for (const uint32_t Block : Rest)
    for (const uint32_t From : predecessors(Block))
      if (Nodes[From].Position >= Nodes[Block].Position)
        Reducible &= dominates(Block, From);
}
