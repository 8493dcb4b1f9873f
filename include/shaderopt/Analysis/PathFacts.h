//===- PathFacts.h - What branches tell about values ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Collects the ranges of integers at a point in a function, from the branch
/// conditions that lead there.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_PATHFACTS_H
#define SHADEROPT_ANALYSIS_PATHFACTS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm {
class BasicBlock;
class DominatorTree;
class Value;
} // namespace llvm

namespace shaderopt {

/// Whether two values are one, or the same function of the same operands.
bool isSameValue(const llvm::Value *A, const llvm::Value *B);

/// A few values, each with a range that it lies in. The methods that add to
/// these return false on a contradiction, which means that no invocation takes
/// the path. Facts past a limit are dropped.
class PathFacts {
public:
  [[nodiscard]] bool assume(llvm::Value *Condition, bool Holds);
  /// Adds the condition of the branch from \p From to \p To.
  [[nodiscard]] bool assumeEdge(llvm::BasicBlock *From, llvm::BasicBlock *To);
  /// Adds the conditions of the nearest edges that dominate \p Block.
  [[nodiscard]] bool assumeReached(llvm::BasicBlock *Block,
                                   const llvm::DominatorTree &Tree);
  /// Adds for \p Source what is known of its copy \p Copy.
  [[nodiscard]] bool transfer(llvm::Value *Copy, llvm::Value *Source);
  /// Goes back from \p To to the end of its predecessor \p From. Facts about
  /// phis become facts about their operands, and those about values that may be
  /// from a later iteration go.
  [[nodiscard]] bool retreat(llvm::BasicBlock *From, llvm::BasicBlock *To,
                             const llvm::DominatorTree &Tree);
  /// Keeps only what \p Other says too. Returns whether anything went.
  bool meet(const PathFacts &Other);

  /// \p V is an integer.
  llvm::ConstantRange getRange(llvm::Value *V) const { return getRange(V, 0); }

private:
  struct Fact {
    llvm::Value *V;
    llvm::ConstantRange Range;

    bool operator==(const Fact &Other) const {
      return V == Other.V && Range == Other.Range;
    }
  };

  bool add(llvm::Value *V, llvm::ConstantRange Range, unsigned Depth = 0);
  bool addCondition(llvm::Value *Condition, bool Holds, unsigned Depth);
  llvm::ConstantRange getRange(llvm::Value *V, unsigned Depth) const;

  SmallVector<Fact, 0> Known;
};

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_PATHFACTS_H
