//===- Structurize.cpp - Structures control flow --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tidies the graph, folds the `true` operations, and runs the steps that
/// structure it. docs/control-flow.md describes them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/Structurize.h"
#include "Irreducible.h"
#include "Ladders.h"
#include "RegionPlan.h"
#include "Restructurer.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

/// Marks a function in which only the order of blocks still says which of them
/// are inside a loop, so that a second run leaves that order alone.
static constexpr StringLiteral PinnedAttribute = "shader-pinned-blocks";

using BlockOrder = SmallVector<BasicBlock *, 16>;

static Error checkTerminators(const Function &F) {
  for (const BasicBlock &BB : F)
    if (!isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(BB.back()))
      return makeError("unsupported instruction '{0}'",
                       BB.back().getOpcodeName());
  return Error::success();
}

static bool hasOneWayOut(const Instruction &Terminator) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator))
    return isa<ConstantInt>(Switch->getCondition()) ||
           all_equal(successors(Switch));
  const auto *Branch = dyn_cast<BranchInst>(&Terminator);
  return Branch && Branch->isConditional() &&
         (isa<ConstantInt>(Branch->getCondition()) ||
          Branch->getSuccessor(0) == Branch->getSuccessor(1));
}

/// Folds branches that go one way, removes the blocks that are unreachable, and
/// returns the others in reverse post-order.
static BlockOrder pruneGraph(Function &F) {
  size_t Count = 0;
  for (BasicBlock &BB : F) {
    ++Count;
    if (hasOneWayOut(BB.back()))
      ConstantFoldTerminator(&BB);
  }

  // LLVM's `post_order` would keep the blocks that it has seen in a hash table.
  BlockOrder Order;
  Order.reserve(Count);
  BitVector Seen(F.getMaxBlockNumber());
  SmallVector<std::pair<BasicBlock *, succ_range>, 16> Stack;
  const auto Visit = [&](BasicBlock *BB) {
    if (Seen[BB->getNumber()])
      return;
    Seen.set(BB->getNumber());
    Stack.emplace_back(BB, successors(BB));
  };
  Visit(&F.getEntryBlock());
  while (!Stack.empty()) {
    succ_range &Rest = Stack.back().second;
    if (Rest.empty())
      Order.push_back(Stack.pop_back_val().first);
    else
      Visit(*std::exchange(Rest, drop_begin(Rest)).begin());
  }
  std::reverse(Order.begin(), Order.end());
  if (Order.size() != Count)
    EliminateUnreachableBlocks(F);
  return Order;
}

static void mergeStraightLines(BlockOrder &Order) {
  erase_if(Order, [](BasicBlock *BB) {
    const BasicBlock *Predecessor = BB->getUniquePredecessor();
    if (!Predecessor)
      return false;
    FoldSingleEntryPHINodes(BB);
    return Predecessor->getSingleSuccessor() && MergeBlockIntoPredecessor(BB);
  });
}

static SmallVector<CallInst *, 4> findTrueOps(Function &F) {
  SmallVector<CallInst *, 4> Calls;
  for (Function &Callee : *F.getParent())
    if (Callee.arg_empty() && getOpCode(Callee) == OpCode::True)
      for (User *U : Callee.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && Call->getFunction() == &F)
          Calls.push_back(Call);
  return Calls;
}

/// A branch on `true` ties its block to the innermost loop that also holds the
/// edge that is never taken.
static SmallVector<LoopPin, 4> findPins(Function &F) {
  DominatorTree DT(F);
  LoopInfo Loops(DT);
  SmallVector<LoopPin, 4> Pins;
  for (BasicBlock &BB : F) {
    const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
    if (!Branch || !Branch->isConditional() ||
        !isa<TrueOp>(Branch->getCondition()))
      continue;
    const Loop *L = Loops.getLoopFor(&BB);
    while (L && !L->contains(Branch->getSuccessor(1)))
      L = L->getParentLoop();
    if (L)
      Pins.push_back({&BB, L->getHeader()});
  }
  return Pins;
}

static SmallVector<LoopPin, 4> foldTrueOps(Function &F, BlockOrder &Order) {
  SmallVector<CallInst *, 4> Calls = findTrueOps(F);
  if (Calls.empty())
    return {};
  SmallVector<LoopPin, 4> Pins = findPins(F);
  for (CallInst *Call : Calls) {
    Call->replaceAllUsesWith(ConstantInt::getTrue(F.getContext()));
    Call->eraseFromParent();
  }
  Order = pruneGraph(F);
  SmallPtrSet<const BasicBlock *, 16> Live(from_range, Order);
  erase_if(Pins, [&](const LoopPin &Pin) { return !Live.contains(Pin.Block); });
  return Pins;
}

static bool isPinnedAndStructured(const Function &F) {
  return F.hasFnAttribute(PinnedAttribute) &&
         !errorToBool(StructuredCFG::compute(F).takeError());
}

static Error structurize(Function &F) {
  if (Error E = checkTerminators(F))
    return E;
  if ((hasSingleElement(F) || isPinnedAndStructured(F)) &&
      findTrueOps(F).empty())
    return Error::success();

  BlockOrder Order = pruneGraph(F);
  mergeStraightLines(Order);
  flattenLadders(Order);
  SmallVector<LoopPin, 4> Pins = foldTrueOps(F, Order);
  if (!Pins.empty())
    F.addFnAttr(PinnedAttribute);

  RegionPlan Plan;
  while (!Plan.build(Order, Pins)) {
    if (Error E = makeReducible(F))
      return E;
    Order = pruneGraph(F);
  }
  return restructure(F, Plan);
}

PreservedAnalyses StructurizePass::run(Function &F, FunctionAnalysisManager &) {
  if (reportError(F.getContext(), structurize(F))) {
    // Later passes may still run, and need valid IR.
    F.deleteBody();
    new UnreachableInst(F.getContext(),
                        BasicBlock::Create(F.getContext(), "", &F));
  }
  return PreservedAnalyses::none();
}
