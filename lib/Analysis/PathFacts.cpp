//===- PathFacts.cpp - What branches tell about values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decomposes branch conditions into ranges of integers. A disjunction stays
/// whole until a range is asked for.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/PathFacts.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;

static constexpr unsigned MaxFacts = 24;
/// How deep conditions are taken apart, and how deep their cases are told
/// apart.
static constexpr unsigned MaxDepth = 6, MaxCaseDepth = 2;
static constexpr unsigned MaxDominators = 64;

static bool isSameValue(const Value *A, const Value *B, unsigned Depth) {
  if (A == B)
    return true;
  const auto *First = dyn_cast<Instruction>(A);
  const auto *Second = dyn_cast<Instruction>(B);
  if (!First || !Second || Depth == 0 || !First->isSameOperationAs(Second))
    return false;
  if (const OpCode Code = getOpCode(First); Code != OpCode::None) {
    const Effect Does =
        getEffect(Code, *cast<CallInst>(First)->getCalledFunction());
    if (Does != Effect::Pure && Does != Effect::Fetches)
      return false;
  } else if (!isa<BinaryOperator, CastInst>(First)) {
    return false;
  }
  return all_of(zip(First->operands(), Second->operands()), [&](auto Pair) {
    return ::isSameValue(std::get<0>(Pair), std::get<1>(Pair), Depth - 1);
  });
}

bool shaderopt::isSameValue(const Value *A, const Value *B) {
  return ::isSameValue(A, B, /*Depth=*/2);
}

bool PathFacts::add(Value *V, ConstantRange Range, unsigned Depth) {
  const APInt *Number;
  if (match(V, m_APInt(Number)))
    return Range.contains(*Number);
  if (Range.isFullSet() || Range.isEmptySet())
    return Range.isFullSet();
  if (V->getType()->isIntegerTy(1))
    return addCondition(V, Range.getSingleElement()->isOne(), Depth);
  if (Value *X; Depth < MaxDepth) {
    if (match(V, m_c_Add(m_Value(X), m_APInt(Number))))
      return add(X, Range.subtract(*Number), Depth + 1);
    if (match(V, m_Sub(m_Value(X), m_APInt(Number))))
      return add(X, Range.subtract(-*Number), Depth + 1);
    // A register holds a condition as a number.
    if (match(V, m_ZExtOrSExt(m_Value(X))) && X->getType()->isIntegerTy(1)) {
      const unsigned Width = Range.getBitWidth();
      const bool MayHold = Range.contains(
          isa<SExtInst>(V) ? APInt::getAllOnes(Width) : APInt(Width, 1));
      if (MayHold == Range.contains(APInt::getZero(Width)))
        return MayHold;
      return addCondition(X, MayHold, Depth + 1);
    }
  }
  for (Fact &Old : Known)
    if (isSameValue(Old.V, V)) {
      Range = Range.intersectWith(Old.Range);
      if (!Range.isEmptySet())
        Old.Range = Range;
      return !Range.isEmptySet();
    }
  if (Known.size() < MaxFacts)
    Known.push_back({V, Range});
  return true;
}

bool PathFacts::addCondition(Value *Condition, bool Holds, unsigned Depth) {
  if (auto *Constant = dyn_cast<ConstantInt>(Condition))
    return Constant->isOne() == Holds;
  Value *X, *Y;
  CmpPredicate Test;
  const APInt *Number;
  if (Depth < MaxDepth) {
    if (match(Condition, m_Not(m_Value(X))))
      return addCondition(X, !Holds, Depth + 1);
    if (Holds ? match(Condition, m_LogicalAnd(m_Value(X), m_Value(Y)))
              : match(Condition, m_LogicalOr(m_Value(X), m_Value(Y))))
      return addCondition(X, Holds, Depth + 1) &&
             addCondition(Y, Holds, Depth + 1);
    if (match(Condition, m_c_ICmp(Test, m_Value(X), m_APInt(Number)))) {
      const auto Range = ConstantRange::makeExactICmpRegion(Test, *Number);
      return add(X, Holds ? Range : Range.inverse(), Depth + 1);
    }
  }
  for (const Fact &Old : Known) {
    if (!Old.V->getType()->isIntegerTy(1))
      continue;
    const bool OldHolds = Old.Range.getSingleElement()->isOne();
    if (Old.V == Condition)
      return OldHolds == Holds;
    if (auto *I = dyn_cast<Instruction>(Condition))
      if (std::optional<bool> Implied =
              isImpliedCondition(Old.V, I, I->getDataLayout(), OldHolds))
        return *Implied == Holds;
  }
  if (Known.size() < MaxFacts)
    Known.push_back({Condition, APInt(1, Holds)});
  return true;
}

bool PathFacts::assume(Value *Condition, bool Holds) {
  return addCondition(Condition, Holds, 0);
}

bool PathFacts::assumeEdge(BasicBlock *From, BasicBlock *To) {
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  return !Branch || Branch->isUnconditional() ||
         Branch->getSuccessor(0) == Branch->getSuccessor(1) ||
         assume(Branch->getCondition(), Branch->getSuccessor(0) == To);
}

bool PathFacts::assumeReached(BasicBlock *Block, const DominatorTree &Tree) {
  const DomTreeNode *Node = Tree.getNode(Block);
  if (!Node)
    return false;
  for (unsigned Count = 0; Node->getIDom() && Count != MaxDominators;
       ++Count, Node = Node->getIDom()) {
    BasicBlock *From = Node->getIDom()->getBlock(), *To = Node->getBlock();
    if (isa<BranchInst>(From->getTerminator()) &&
        is_contained(successors(From), To) &&
        Tree.dominates(BasicBlockEdge(From, To), To) && !assumeEdge(From, To))
      return false;
  }
  return true;
}

bool PathFacts::transfer(Value *Copy, Value *Source) {
  const auto *Old =
      find_if(Known, [&](const Fact &Each) { return Each.V == Copy; });
  return Old == Known.end() || Copy->getType() != Source->getType() ||
         add(Source, Old->Range);
}

bool PathFacts::retreat(BasicBlock *From, BasicBlock *To,
                        const DominatorTree &Tree) {
  const auto IsEarlier = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    return !I || Tree.properlyDominates(I->getParent(), To);
  };
  for (const Fact &Old : std::exchange(Known, {})) {
    auto *Phi = dyn_cast<PHINode>(Old.V);
    if (Phi && Phi->getParent() == To) {
      if (!add(Phi->getIncomingValueForBlock(From), Old.Range))
        return false;
    } else if (IsEarlier(Old.V) ||
               (isa<CmpInst>(Old.V) &&
                all_of(cast<CmpInst>(Old.V)->operand_values(), IsEarlier))) {
      if (!add(Old.V, Old.Range))
        return false;
    }
  }
  return true;
}

bool PathFacts::meet(const PathFacts &Other) {
  const size_t Before = Known.size();
  erase_if(Known,
           [&](const Fact &Each) { return !is_contained(Other.Known, Each); });
  return Known.size() != Before;
}

ConstantRange PathFacts::getRange(Value *V, unsigned Depth) const {
  auto Range = ConstantRange::getFull(V->getType()->getIntegerBitWidth());
  PathFacts Plain;
  for (const Fact &Each : Known) {
    if (isSameValue(Each.V, V))
      Range = Range.intersectWith(Each.Range);
    if (!Each.V->getType()->isIntegerTy(1))
      Plain.Known.push_back(Each);
  }
  if (Depth == MaxCaseDepth)
    return Range;
  for (const Fact &Each : Known) {
    // Take the condition as `Test ? Arms[1] : Arms[0]`.
    Value *Test, *Arms[2];
    if (!Each.V->getType()->isIntegerTy(1))
      continue;
    if (match(Each.V, m_And(m_Value(Test), m_Value(Arms[1]))))
      Arms[0] = Test;
    else if (match(Each.V, m_Or(m_Value(Test), m_Value(Arms[0]))))
      Arms[1] = Test;
    else if (!match(Each.V, m_Select(m_Value(Test), m_Value(Arms[1]),
                                     m_Value(Arms[0]))))
      continue;
    auto Either = ConstantRange::getEmpty(Range.getBitWidth());
    for (const bool Side : {false, true})
      if (PathFacts Case = Plain;
          Case.assume(Test, Side) && Case.add(Arms[Side], Each.Range))
        Either = Either.unionWith(Case.getRange(V, Depth + 1));
    Range = Range.intersectWith(Either);
  }
  return Range;
}
