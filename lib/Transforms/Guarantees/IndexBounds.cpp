//===- IndexBounds.cpp - Bounds from control flow -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Only comparisons with constants count, on the nearest dominating edges.
///
//===----------------------------------------------------------------------===//

#include "IndexBounds.h"
#include "shaderopt/IR/Bounds.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// How many dominators of a block are searched for conditions.
static constexpr unsigned MaxDominators = 16;
/// A counter and its step stay below this, so that their sum is positive.
static constexpr uint64_t MaxCounter = 1 << 29;

using FactList = SmallVectorImpl<std::pair<const Value *, ConstantRange>>;

static void addComparison(const Value *Condition, bool Holds, FactList &Out) {
  const auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return;
  const CmpInst::Predicate P =
      Holds ? Compare->getPredicate() : Compare->getInversePredicate();
  const Value *L = Compare->getOperand(0), *R = Compare->getOperand(1);
  if (const auto *C = dyn_cast<ConstantInt>(R))
    Out.emplace_back(L, ConstantRange::makeExactICmpRegion(P, C->getValue()));
  else if (const auto *C = dyn_cast<ConstantInt>(L))
    Out.emplace_back(R, ConstantRange::makeExactICmpRegion(
                            CmpInst::getSwappedPredicate(P), C->getValue()));
}

/// Adds what holds when control passes from \p From to \p To.
static void addEdge(const BasicBlock *From, const BasicBlock *To,
                    FactList &Out) {
  const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  if (!Branch || From->getUniqueSuccessor())
    return;
  const bool Holds = Branch->getSuccessor(0) == To;
  const Value *Condition = Branch->getCondition(), *L, *R;
  if (Holds ? match(Condition, m_LogicalAnd(m_Value(L), m_Value(R)))
            : match(Condition, m_LogicalOr(m_Value(L), m_Value(R)))) {
    addComparison(L, Holds, Out);
    Condition = R;
  }
  addComparison(Condition, Holds, Out);
}

/// Lowers \p Bound, which \p V does not exceed, by what \p Known says of it.
static uint64_t applyFacts(const FactList &Known, const Value *V,
                           uint64_t Bound) {
  const unsigned Bits = V->getType()->getIntegerBitWidth();
  ConstantRange Range =
      ConstantRange::getNonEmpty(APInt::getZero(Bits), APInt(Bits, Bound) + 1);
  for (const auto &[Subject, Allowed] : Known)
    if (Subject == V)
      Range = Range.intersectWith(Allowed, ConstantRange::Unsigned);
  return std::min(Bound, Range.getUnsignedMax().getZExtValue());
}

IndexBounds::Facts IndexBounds::findFacts(const BasicBlock *Block) {
  if (!Tree)
    Tree.emplace(F);
  Facts Found;
  const DomTreeNode *Node = Tree->getNode(Block);
  for (unsigned N = 0; Node && N != MaxDominators; ++N, Node = Node->getIDom())
    if (const BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      addEdge(From, Node->getBlock(), Found);
  return Found;
}

/// Bounds a loop's counter that rises from a constant in constant steps.
uint64_t IndexBounds::getCounterBound(const PHINode &Phi) {
  BinaryOperator *Next;
  Value *First, *Increment;
  uint64_t Start, Step;
  if (!Phi.getType()->isIntegerTy(32) ||
      !matchSimpleRecurrence(&Phi, Next, First, Increment) ||
      Next->getOpcode() != Instruction::Add ||
      !match(First, m_ConstantInt(Start)) || Start > MaxCounter ||
      !match(Increment, m_ConstantInt(Step)) || Step - 1 >= MaxCounter)
    return UINT64_MAX;
  const BasicBlock *Latch =
      Phi.getIncomingBlock(Phi.getIncomingValue(0) == Next ? 0 : 1);
  Facts Known = findFacts(Latch);
  addEdge(Latch, Phi.getParent(), Known);

  // The loop may end when the counter is equal to a value that it cannot miss.
  for (const auto &[Subject, Allowed] : Known)
    if (const APInt *Missing = Allowed.getSingleMissingElement();
        Missing && (Subject == Next || Subject == &Phi))
      if (const uint64_t End = Missing->getZExtValue();
          End > Start && (End - Start) % Step == 0)
        return Subject == Next ? End - Step : End;

  // By induction: if one iteration's counter is small, so is the next one's.
  const uint64_t Later =
      applyFacts(Known, Next, applyFacts(Known, &Phi, MaxCounter) + Step);
  return Later <= MaxCounter ? std::max(Start, Later) : UINT64_MAX;
}

bool IndexBounds::isBelow(const Value *Index, uint64_t Count,
                          const BasicBlock *Block) {
  if (getUpperBound(Index) < Count)
    return true;
  if (Block->isEntryBlock() || isa<Constant>(Index))
    return false;
  const Facts Known = findFacts(Block);
  return getUpperBound(Index, [&](const Value *V, uint64_t Bound) {
           if (const auto *Phi = dyn_cast<PHINode>(V))
             Bound = std::min(Bound, getCounterBound(*Phi));
           return applyFacts(Known, V, Bound);
         }) < Count;
}
