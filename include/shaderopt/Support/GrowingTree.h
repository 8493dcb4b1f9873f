//===- GrowingTree.h - A tree with fast ancestors ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements a tree that grows by adding leaves, and finds the nearest common
/// ancestor of two nodes in logarithmic time. With it, the dominator tree of a
/// graph's forward edges can be built in one pass.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_GROWINGTREE_H
#define SHADEROPT_SUPPORT_GROWINGTREE_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

/// Node 0 is the root, and each other node has a higher number than its parent.
class GrowingTree {
public:
  explicit GrowingTree(size_t Size = 0) : Nodes(Size) {}

  /// \p Parent must be the root, or have been attached.
  void attach(unsigned Child, unsigned Parent) {
    const Node &Near = Nodes[Parent], &Far = Nodes[Near.Jump];
    const bool Merges =
        Near.Depth - Far.Depth == Far.Depth - Nodes[Far.Jump].Depth;
    Nodes[Child] = {Parent, Merges ? Far.Jump : Parent, Near.Depth + 1};
  }

  unsigned findCommonAncestor(unsigned A, unsigned B) const {
    while (A != B) {
      if (A < B)
        std::swap(A, B);
      A = Nodes[A].Jump >= B ? Nodes[A].Jump : Nodes[A].Parent;
    }
    return A;
  }

private:
  struct Node {
    unsigned Parent = 0;
    /// An ancestor further up. The lengths of these jumps are the digits of a
    /// skew binary number, which makes a search logarithmic.
    unsigned Jump = 0;
    unsigned Depth = 0;
  };

  SmallVector<Node, 16> Nodes;
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_GROWINGTREE_H
