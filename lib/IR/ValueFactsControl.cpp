//===- ValueFactsControl.cpp - Facts from control flow --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Narrows integer ranges by the conditions of dominating branches, and
/// computes the ranges of phis, including loop counters.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/ValueFacts.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

/// How many dominators of a block are searched for conditions.
static constexpr unsigned MaxDominators = 16;
static constexpr unsigned MaxConditionDepth = 4, MaxPhiEdges = 4;

const DominatorTree &ValueFacts::getDominators() {
  if (!Dominators) {
    Dominators = std::make_unique<DominatorTree>(*F);
    Dominators->updateDFSNumbers();
  }
  return *Dominators;
}

void ValueFacts::forget() {
  Current.Conditions.clear();
  Current.Known.clear();
  CurrentBlock = nullptr;
  Anywhere.Known.clear();
  Phis.clear();
  PhiOrder.clear();
}

void ValueFacts::startQuestion(const BasicBlock *Block) {
  Steps = MaxSteps;
  if (!F || Block == CurrentBlock)
    return;
  CurrentBlock = Block;
  Current.Conditions.clear();
  Current.Known.clear();
  if (Block)
    addDominatingEdges(Block, Current);
}

/// \p V is an `i1`, or a register that holds a condition as a number.
void ValueFacts::addCondition(const Value *V, bool IsNonZero, unsigned Depth,
                              Context &C) {
  if (Depth++ == MaxConditionDepth)
    return;
  const Value *L, *R;
  if (const auto *Compare = dyn_cast<ICmpInst>(V)) {
    const CmpInst::Predicate P =
        IsNonZero ? Compare->getPredicate() : Compare->getInversePredicate();
    L = Compare->getOperand(0);
    R = Compare->getOperand(1);
    if (!L->getType()->isIntegerTy())
      return;
    if (ICmpInst::isEquality(P) && match(R, m_Zero()))
      addCondition(L, P == CmpInst::ICMP_NE, Depth, C);
    C.Conditions.push_back(
        ICmpInst::isLT(P) || ICmpInst::isLE(P)
            ? Condition{CmpInst::getSwappedPredicate(P), R, L}
            : Condition{P, L, R});
  } else if (match(V, m_ZExtOrSExt(m_Value(L)))) {
    addCondition(L, IsNonZero, Depth, C);
  } else if (V->getType()->isIntegerTy(1) && match(V, m_Not(m_Value(L)))) {
    addCondition(L, !IsNonZero, Depth, C);
  } else if (IsNonZero ? match(V, m_And(m_Value(L), m_Value(R))) ||
                             match(V, m_LogicalAnd(m_Value(L), m_Value(R)))
                       : match(V, m_Or(m_Value(L), m_Value(R))) ||
                             match(V, m_LogicalOr(m_Value(L), m_Value(R)))) {
    addCondition(L, IsNonZero, Depth, C);
    addCondition(R, IsNonZero, Depth, C);
  }
}

/// Adds what holds when control passes from \p From to \p To.
void ValueFacts::addEdge(const BasicBlock *From, const BasicBlock *To,
                         Context &C) {
  const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  if (Branch && !From->getUniqueSuccessor())
    addCondition(Branch->getCondition(), Branch->getSuccessor(0) == To, 0, C);
}

void ValueFacts::addDominatingEdges(const BasicBlock *Block, Context &C) {
  if (Block->isEntryBlock())
    return;
  const DomTreeNode *Node = getDominators().getNode(Block);
  for (unsigned N = 0; Node && N != MaxDominators; ++N, Node = Node->getIDom())
    if (const BasicBlock *From = Node->getBlock()->getSinglePredecessor())
      addEdge(From, Node->getBlock(), C);
}

/// Adds to the \p Facts of \p V what \p Holds says about it, if anything.
void ValueFacts::narrow(IntegerFacts &Facts, const Value *V,
                        const Condition &Holds, Context &C, unsigned Depth) {
  const bool IsLeft = Holds.Left == V;
  if (isa<Constant>(V) || (!IsLeft && Holds.Right != V))
    return;
  const ConstantRange Allowed = ConstantRange::makeAllowedICmpRegion(
      IsLeft ? Holds.Predicate : CmpInst::getSwappedPredicate(Holds.Predicate),
      find(IsLeft ? Holds.Right : Holds.Left, C, Depth).Range);
  Facts = combine(Facts.Range.intersectWith(Allowed), Facts.Bits);
}

IntegerFacts ValueFacts::findOnEdge(const PHINode &Phi, unsigned Edge,
                                    unsigned Depth) {
  const Value *V = Phi.getIncomingValue(Edge);
  Context C;
  if (!isa<Constant>(V) && Steps != 0) {
    addEdge(Phi.getIncomingBlock(Edge), Phi.getParent(), C);
    addDominatingEdges(Phi.getIncomingBlock(Edge), C);
  }
  return find(V, C, Depth);
}

/// The range of an induction variable with a constant start and step, whose
/// loop exits when it equals a constant that it is sure to reach.
std::optional<ConstantRange> ValueFacts::findCounter(const PHINode &Phi) {
  BinaryOperator *Next;
  Value *First, *Increment;
  const APInt *Start, *Step, *End;
  if (!matchSimpleRecurrence(&Phi, Next, First, Increment) ||
      Next->getOpcode() != Instruction::Add || !match(First, m_APInt(Start)) ||
      !match(Increment, m_StrictlyPositive(Step)))
    return std::nullopt;
  const BasicBlock *Latch =
      Phi.getIncomingBlock(Phi.getIncomingValue(0) == Next ? 0 : 1);
  Context C;
  addEdge(Latch, Phi.getParent(), C);
  addDominatingEdges(Latch, C);
  for (const Condition &Holds : C.Conditions) {
    // The back edge must be taken only while the counter is not `End`.
    const bool TestsNext = Holds.Left == Next;
    if (Holds.Predicate != CmpInst::ICMP_NE ||
        (!TestsNext && Holds.Left != &Phi) || !match(Holds.Right, m_APInt(End)))
      continue;
    const bool ReachesEnd =
        End->sgt(*Start) && (*End - *Start).urem(*Step).isZero();
    if (!ReachesEnd)
      continue;
    const APInt Last = TestsNext ? *End - *Step : *End;
    return ConstantRange::getNonEmpty(*Start, Last + 1);
  }
  return std::nullopt;
}

/// A heuristic for whether \p V is the next value of a decreasing counter.
static bool seemsToFall(const Value *V) {
  return match(V, m_Shr(m_Value(), m_Value())) ||
         match(V, m_IDiv(m_Value(), m_Value())) ||
         match(V, m_Sub(m_Value(), m_Value())) ||
         match(V, m_Add(m_Value(), m_Negative()));
}

/// Guesses a range, and proves it by induction: if the value of one iteration
/// lies in it, so does that of the next.
IntegerFacts ValueFacts::findInLoop(const PHINode &Phi,
                                    const IntegerFacts &Start,
                                    ArrayRef<unsigned> BackEdges,
                                    unsigned Depth) {
  if (const std::optional<ConstantRange> Counted = findCounter(Phi))
    return fromRange(*Counted);
  const unsigned Width = Start.Range.getBitWidth();
  const APInt Low =
      APIntOps::smin(Start.Range.getSignedMin(), APInt::getZero(Width));
  // Leave headroom above an increasing value, so that one more step cannot
  // wrap.
  const APInt High = seemsToFall(Phi.getIncomingValue(BackEdges.front()))
                         ? Start.Range.getSignedMax()
                         : APInt::getSignedMaxValue(Width).lshr(Width / 8);
  const ConstantRange Guess = ConstantRange::getNonEmpty(Low, High + 1);
  if (!Guess.contains(Start.Range))
    return getUnknown(&Phi);

  const size_t NumProven = PhiOrder.size();
  Phis.insert_or_assign(&Phi, fromRange(Guess));
  IntegerFacts All = Start;
  for (const unsigned Edge : BackEdges)
    All = unite(All, findOnEdge(Phi, Edge, Depth));
  if (Guess.contains(All.Range))
    return All;
  // The guess was wrong, so drop the results that were derived from it.
  while (PhiOrder.size() != NumProven)
    Phis.erase(PhiOrder.pop_back_val());
  return getUnknown(&Phi);
}

IntegerFacts ValueFacts::findPhi(const PHINode &Phi, unsigned Depth) {
  if (Phi.getNumIncomingValues() > MaxPhiEdges)
    return getUnknown(&Phi);
  const auto [Place, IsNew] = Phis.try_emplace(&Phi, getUnknown(&Phi));
  if (!IsNew)
    return Place->second;
  PhiOrder.push_back(&Phi);

  std::optional<IntegerFacts> All;
  SmallVector<unsigned, 2> BackEdges;
  for (const unsigned Edge : seq(Phi.getNumIncomingValues())) {
    if (getDominators().dominates(Phi.getParent(),
                                  Phi.getIncomingBlock(Edge))) {
      BackEdges.push_back(Edge);
      continue;
    }
    const IntegerFacts Facts = findOnEdge(Phi, Edge, Depth);
    All = All ? unite(*All, Facts) : Facts;
    if (All->Range.isFullSet())
      return getUnknown(&Phi);
  }
  if (!All)
    return getUnknown(&Phi);
  if (!BackEdges.empty())
    All = findInLoop(Phi, *All, BackEdges, Depth);
  Phis.insert_or_assign(&Phi, *All);
  return *All;
}
