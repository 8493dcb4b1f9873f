//===- IndexBounds.h - Bounds from control flow -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Proves indices to be in range, with what branches and loops say about them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_GUARANTEES_INDEXBOUNDS_H
#define SHADEROPT_LIB_TRANSFORMS_GUARANTEES_INDEXBOUNDS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Dominators.h"

namespace shaderopt {

/// Each query takes a bounded time, unlike those of LLVM's LazyValueInfo and
/// ScalarEvolution. The function's control flow must not change meanwhile.
class IndexBounds {
public:
  explicit IndexBounds(llvm::Function &F) : F(F) {}

  /// Whether \p Index is known to be less than \p Count whenever \p Block runs.
  bool isBelow(const llvm::Value *Index, uint64_t Count,
               const llvm::BasicBlock *Block);

private:
  /// A value, and a range that it lies in.
  using Fact = std::pair<const llvm::Value *, llvm::ConstantRange>;
  using Facts = SmallVector<Fact, 8>;

  Facts findFacts(const llvm::BasicBlock *Block);
  uint64_t getCounterBound(const llvm::PHINode &Phi);

  llvm::Function &F;
  /// Built by the first query that needs it.
  std::optional<llvm::DominatorTree> Tree;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_GUARANTEES_INDEXBOUNDS_H
