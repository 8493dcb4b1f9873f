//===- Router.h - Leads edges through new blocks ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Routes edges with different targets through one block, where structured
/// control flow demands that. A variable, the *selector*, records the target of
/// each edge. The router creates those blocks and selectors, and at the end
/// repairs the phis of the real targets.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_ROUTER_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_ROUTER_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class BasicBlock;
class BranchInst;
class DominatorTree;
class Function;
class PHINode;
class Value;
} // namespace llvm

namespace shaderopt::controlflow {

/// The most phi operands that restructuring one function may add.
constexpr uint64_t MaxAddedPhiOperands = 1 << 22;

/// The error for passing `MaxAddedPhiOperands`.
Error makeTangleError();

/// A block that is yet to be placed. Of two, the one with the higher `Label`
/// comes first.
struct Target {
  unsigned Label;
  llvm::BasicBlock *BB;

  bool operator<(const Target &Other) const { return Label < Other.Label; }
  bool operator==(const Target &Other) const { return Label == Other.Label; }
};

/// An edge that has left its source and has not arrived yet.
struct Edge {
  llvm::BasicBlock *From;
  /// For a switch, this stands for all successors that are the same block.
  unsigned Successor;
  /// Where it may be going, sorted: the nearest is last.
  SmallVector<Target, 1> Targets;
  /// Chooses among several targets: their label as an `i32`, or for two an
  /// `i1` that is true for `TrueLabel`.
  llvm::Value *Selector = nullptr;
  unsigned TrueLabel = 0;

  unsigned getNearestLabel() const { return Targets.back().Label; }
};

class Router {
public:
  explicit Router(llvm::Function &F) : F(F) {}

  /// Makes \p E end at \p To.
  static void connect(const Edge &E, llvm::BasicBlock *To);

  /// Makes an empty block on the way to \p Targets, and returns its one edge.
  Edge createWaypoint(ArrayRef<Target> Targets);

  /// Leads \p Edges into a new block, and returns its one edge.
  Edge join(ArrayRef<Edge> Edges);

  /// Replaces a conditional branch, whose edges these are, with one edge.
  Edge fuse(const Edge &True, const Edge &False);

  /// Replaces the unconditional branch \p E with a conditional one. Returns the
  /// edge to the nearest target, and leaves that to the others in \p E.
  static Edge splitOffNearest(Edge &E);

  bool isOverBudget() const { return Operands > MaxAddedPhiOperands; }

  /// Restores SSA form, once every edge has arrived.
  Error finish();

private:
  void joinSelectors(ArrayRef<Edge> Edges, Edge &Joined);
  void routePhi(llvm::PHINode &Phi, ArrayRef<llvm::BasicBlock *> Path,
                const llvm::DominatorTree *DT);
  llvm::Value *getValueAt(llvm::BasicBlock &Waypoint, const llvm::PHINode &Phi,
                          const llvm::DominatorTree *DT);

  llvm::Function &F;
  /// Each target with phis, and a new block on the way there, oldest first.
  SmallVector<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>, 8> Waypoints;
  /// Scratch, by block number: a variable's value at the block's end.
  SmallVector<llvm::Value *, 0> Values;
  uint64_t Operands = 0;
  /// Selectors add paths that never run, which may break dominance.
  bool HasSelector = false;
};

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_ROUTER_H
