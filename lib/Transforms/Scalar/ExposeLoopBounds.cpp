//===- ExposeLoopBounds.cpp - Helps drivers to unroll ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites the exit test of a counted loop so that drivers find its iteration
/// count. It matches the tests first, and computes the loops only if there is
/// one.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/ExposeLoopBounds.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// Whether \p Branch tests a phi of its block against a constant, and something
/// else too.
static bool testsCounterAndMore(const BranchInst &Branch) {
  Value *X, *Y;
  const auto TestsCounter = [&](Value *Test) {
    Instruction *Counter;
    return match(Test, m_ICmp(m_Instruction(Counter), m_ConstantInt())) &&
           isa<PHINode>(Counter) && Counter->getParent() == Branch.getParent();
  };
  return Branch.isConditional() &&
         match(Branch.getCondition(), m_And(m_Value(X), m_Value(Y))) &&
         (TestsCounter(X) || TestsCounter(Y));
}

PreservedAnalyses ExposeLoopBoundsPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  std::optional<LoopInfo> Loops;
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Branch || !testsCounterAndMore(*Branch))
      continue;
    if (!Loops)
      Loops.emplace(DominatorTree(F));
    const Loop *L = Loops->getLoopFor(&Block);
    if (!L || L->getHeader() != &Block || L->contains(Branch->getSuccessor(1)))
      continue;
    Branch->setCondition(IRBuilder<>(Branch).CreateNot(Branch->getCondition()));
    Branch->swapSuccessors();
  }
  return Loops ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
