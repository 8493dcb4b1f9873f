//===- Divergence.h - Where the lanes of a quad differ ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the values and the blocks in which the lanes of a quad may differ.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_GUARANTEES_DIVERGENCE_H
#define SHADEROPT_LIB_TRANSFORMS_GUARANTEES_DIVERGENCE_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Instructions.h"

namespace shaderopt {

struct Interface;

/// Whether \p Load reads a variable that nothing writes.
bool readsConstantTable(const llvm::LoadInst &Load);

/// LLVM's UniformityInfo needs a target, and can take quadratic time. This is
/// coarser: it takes every phi in or right after divergent control flow to be
/// divergent.
class QuadDivergence {
public:
  QuadDivergence(const llvm::Function &F, const Interface &IF,
                 const llvm::PostDominatorTree &Tree);

  /// Whether the lanes of a quad may have different values of \p V.
  bool isDivergent(const llvm::Value *V) const { return Values.contains(V); }
  /// Whether some lanes of a quad may run \p Block without the others.
  bool isPartial(const llvm::BasicBlock *Block) const {
    return Above.contains(Tree.getNode(Block));
  }

private:
  void mark(const llvm::Instruction &I);
  void markPhis(const llvm::BasicBlock &Block);
  void markDependents(const llvm::BasicBlock &Branch);
  const llvm::DomTreeNode *skipPartial(const llvm::DomTreeNode *Node);

  const llvm::PostDominatorTree &Tree;
  /// The divergent values and terminators, and the blocks whose phis all are.
  llvm::DenseSet<const llvm::Value *> Values;
  SmallVector<const llvm::Instruction *, 32> Worklist;
  /// For each partial block, a post-dominator up to which all are partial too.
  llvm::DenseMap<const llvm::DomTreeNode *, const llvm::DomTreeNode *> Above;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_GUARANTEES_DIVERGENCE_H
