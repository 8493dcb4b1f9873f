//===- Graph.h - The blocks of a bitcode function ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Orders a function's blocks and finds their dominators, before any IR exists.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_GRAPH_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_GRAPH_H

#include "Bitcode.h"

namespace shaderopt::dxil {

/// Blocks have the numbers that the bitcode gives them.
class Graph {
public:
  Graph(const bc::Module &M, const bc::Function &F);

  /// The reachable blocks, in reverse post-order.
  ArrayRef<uint32_t> order() const { return Order; }

  /// The reachable blocks that lead to \p Block, once for each edge. Those of
  /// one block stand together, and all stand in `order`.
  ArrayRef<uint32_t> predecessors(uint32_t Block) const {
    return ArrayRef(Edges).slice(Nodes[Block].FirstEdge, Nodes[Block].NumEdges);
  }

  /// Only edges that follow `order` count. That is exact for a reducible graph,
  /// and for any other may be true where it should not.
  bool dominates(uint32_t Above, uint32_t Below) const {
    return Nodes[Below].Preorder - Nodes[Above].Preorder < Nodes[Above].Size;
  }

  bool isReducible() const { return Reducible; }

private:
  struct Node {
    uint32_t Position = bc::None;
    uint32_t FirstEdge = 0, NumEdges = 0;
    /// In the dominator tree: its parent, and the nodes at and below it.
    uint32_t Parent = 0, Size = 1, Preorder = 0;
    uint32_t NextPreorder = 1;
  };

  void findOrder(const bc::Module &M, const bc::Function &F);
  void findEdges(const bc::Module &M, const bc::Function &F);
  void findDominators();

  SmallVector<Node, 8> Nodes;
  SmallVector<uint32_t, 8> Order, Edges;
  bool Reducible = true;
};

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_GRAPH_H
