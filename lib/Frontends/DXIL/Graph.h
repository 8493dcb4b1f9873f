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

  /// The reachable predecessors of \p Block, once for each edge, sorted by
  /// `order`.
  ArrayRef<uint32_t> predecessors(uint32_t Block) const {
    return ArrayRef(Edges).slice(Nodes[Block].FirstEdge, Nodes[Block].NumEdges);
  }

  /// Whether \p Above dominates \p Below, ignoring back edges. That is exact
  /// for a reducible graph. For an irreducible one it may wrongly return true.
  bool dominates(uint32_t Above, uint32_t Below) const {
    return Nodes[Below].Preorder - Nodes[Above].Preorder < Nodes[Above].Size;
  }

  bool isReducible() const { return Reducible; }

private:
  struct Node {
    uint32_t Position = bc::None;
    uint32_t FirstEdge = 0, NumEdges = 0;
    /// Its parent in the dominator tree, the size of its subtree, and its
    /// preorder number.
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
