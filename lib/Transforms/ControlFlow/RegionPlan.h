//===- RegionPlan.h - Where each block will stand ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides from the dominator tree where each block of a reducible function
/// goes in the structured function, after Norman Ramsey's "Beyond Relooper"
/// (2022).
///
/// A block that one branch reaches stands in that branch. Any other block is a
/// *follower*: it comes after the construct of its immediate dominator, or
/// after the loops that it leaves.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REGIONPLAN_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REGIONPLAN_H

#include "shaderopt/Support/GrowingTree.h"
#include "llvm/IR/BasicBlock.h"

namespace shaderopt::controlflow {

/// A block that must stay inside a loop, though it cannot reach the header.
struct LoopPin {
  llvm::BasicBlock *Block;
  llvm::BasicBlock *Header;
};

/// Blocks are named by their position in reverse post-order.
class RegionPlan {
public:
  static constexpr unsigned None = ~0U;

  struct Node {
    llvm::BasicBlock *BB;
    unsigned Dominator = None;
    /// The list of the blocks that it dominates immediately.
    unsigned FirstChild = None, NextSibling = None;
    /// The header of the innermost loop. A header is in its own loop.
    unsigned Loop = None;
    /// For a header, the header of the loop around its own.
    unsigned OuterLoop = None;
    /// How many blocks branch here, back edges aside.
    unsigned Predecessors = 0;
    /// Lists of followers, each with the one that comes last at its head: after
    /// this block's branch, and after the loop that it heads.
    unsigned Followers = None, LoopFollowers = None;
    unsigned NextFollower = None;
    bool IsFollower = false;
    bool EndsInSwitch = false;
  };

  /// Returns false if the function is irreducible. \p Order is all of its
  /// blocks, in reverse post-order.
  bool build(ArrayRef<llvm::BasicBlock *> Order, ArrayRef<LoopPin> Pins);

  unsigned size() const { return Nodes.size(); }
  const Node &operator[](unsigned Index) const { return Nodes[Index]; }
  unsigned indexOf(const llvm::BasicBlock *BB) const {
    return Indices[BB->getNumber()];
  }
  bool isHeader(unsigned Index) const { return Nodes[Index].Loop == Index; }

private:
  /// Pairs of a loop's header and a block in that loop.
  using LoopMembers = SmallVector<std::pair<unsigned, unsigned>, 8>;

  /// The innermost loop that holds both a block and what branches into it.
  unsigned getLoopAround(unsigned Index) const {
    return isHeader(Index) ? Nodes[Index].OuterLoop : Nodes[Index].Loop;
  }
  bool leavesLoop(unsigned Index) const {
    return Nodes[Nodes[Index].Dominator].Loop != getLoopAround(Index);
  }

  bool dominates(unsigned A, unsigned B) const {
    return Dominators.findCommonAncestor(A, B) == A;
  }

  void linkToDominator(unsigned Index);
  bool readEdges(LoopMembers &Latches);
  void findLoops(LoopMembers &Members);
  SmallVector<unsigned, 16> countExits() const;
  bool mayRunInLoop(unsigned Index) const;
  void chooseLoopFollowers();
  void linkFollowers();

  SmallVector<Node, 16> Nodes;
  GrowingTree Dominators;
  /// By block number.
  SmallVector<unsigned, 16> Indices;
};

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_REGIONPLAN_H
