//===- ValueFactsLanes.cpp - Where lanes differ ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the divergent values, and the blocks in divergent control flow, for a
/// quad or a workgroup. LLVM's UniformityInfo handles only waves, and can take
/// quadratic time. This analysis is coarser: it treats every phi in or right
/// after divergent control flow as divergent.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Uniformity.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::readsConstantTable(const LoadInst &Load) {
  const auto *Table =
      dyn_cast<GlobalVariable>(getUnderlyingObject(Load.getPointerOperand()));
  return Table && Table->isConstant();
}

class ValueFacts::DivergenceFinder {
public:
  DivergenceFinder(Function &F, const Interface &IF, Lanes &Found,
                   LaneGroup Group)
      : F(F), IF(IF), Tree(F), Found(Found), Group(Group) {}

  void run();

private:
  bool isAlwaysUniform(const Instruction &I) const {
    return getAgreement(I, Group, &IF) == Agreement::Always;
  }
  bool dependsOnTime(const Instruction &I) const;
  void mark(const Instruction &I);
  void markPhis(const BasicBlock &Block);
  void markDependents(const BasicBlock &Branch);
  const DomTreeNode *skipPartial(const DomTreeNode *Node);

  const Function &F;
  const Interface &IF;
  const PostDominatorTree Tree;
  /// `Found.Divergent` also holds divergent terminators, and the blocks all of
  /// whose phis are divergent.
  Lanes &Found;
  LaneGroup Group;
  SmallVector<const Instruction *, 32> Worklist;
  /// For each partial block, a post-dominator up to which all are partial too.
  DenseMap<const DomTreeNode *, const DomTreeNode *> Above;
};

/// Whether lanes that run \p I at different times may get different results
/// from the same operands.
bool ValueFacts::DivergenceFinder::dependsOnTime(const Instruction &I) const {
  return Group == LaneGroup::Invocations ? I.mayReadFromMemory()
                                         : isAlwaysUniform(I);
}

void ValueFacts::DivergenceFinder::mark(const Instruction &I) {
  // Where only some lanes run it, they may run it at different times.
  if (isAlwaysUniform(I) && !Found.Partial.contains(I.getParent()))
    return;
  if (Found.Divergent.insert(&I).second)
    Worklist.push_back(&I);
}

void ValueFacts::DivergenceFinder::markPhis(const BasicBlock &Block) {
  if (Found.Divergent.insert(&Block).second)
    for (const PHINode &Phi : Block.phis())
      mark(Phi);
}

/// The nearest post-dominator of \p Node, itself included, that is not partial.
const DomTreeNode *
ValueFacts::DivergenceFinder::skipPartial(const DomTreeNode *Node) {
  const DomTreeNode *Top = Node;
  while (const DomTreeNode *Next = Above.lookup(Top))
    Top = Next;
  while (Node != Top)
    Node = std::exchange(Above[Node], Top);
  return Top;
}

/// Marks the blocks that are control dependent on a divergent branch, up to its
/// immediate post-dominator.
void ValueFacts::DivergenceFinder::markDependents(const BasicBlock &Branch) {
  const DomTreeNode *Join = Tree.getNode(&Branch)->getIDom();
  if (Branch.getUniqueSuccessor())
    return;
  if (Join->getBlock())
    markPhis(*Join->getBlock());
  for (const BasicBlock *Successor : successors(&Branch))
    for (const DomTreeNode *Node = skipPartial(Tree.getNode(Successor));
         Node->getLevel() > Join->getLevel(); Node = skipPartial(Node)) {
      Above[Node] = Node->getIDom();
      Found.Partial.insert(Node->getBlock());
      markPhis(*Node->getBlock());
      for (const Instruction &I : *Node->getBlock())
        if (I.isTerminator() || dependsOnTime(I))
          mark(I);
    }
}

void ValueFacts::DivergenceFinder::run() {
  for (const Argument &Parameter : F.args()) {
    Found.Divergent.insert(&Parameter);
    for (const User *U : Parameter.users())
      mark(*cast<Instruction>(U));
  }
  for (const Instruction &I : instructions(F))
    if (getAgreement(I, Group, &IF) == Agreement::Never)
      mark(I);
  while (!Worklist.empty()) {
    const Instruction *I = Worklist.pop_back_val();
    if (I->isTerminator())
      markDependents(*I->getParent());
    for (const User *U : I->users())
      mark(*cast<Instruction>(U));
  }
}

const ValueFacts::Lanes &ValueFacts::getLanes(bool OfWorkgroup) {
  std::optional<Lanes> &Known = OfWorkgroup ? WorkgroupLanes : QuadLanes;
  if (!Known)
    DivergenceFinder(*F, *IF, Known.emplace(),
                     OfWorkgroup ? LaneGroup::Invocations : LaneGroup::Quad)
        .run();
  return *Known;
}
