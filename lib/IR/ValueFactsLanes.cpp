//===- ValueFactsLanes.cpp - Where the lanes of a quad differ -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the values and the blocks in which the lanes of a quad may differ.
/// LLVM's UniformityInfo needs a target, and can take quadratic time. This is
/// coarser: it takes every phi in or right after divergent control flow to be
/// divergent.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"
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

/// A quad lies within one primitive, or one workgroup.
static bool isSameInQuad(const Varying &V) {
  if (!V.isBuiltin())
    return V.Interpolation == Interpolation::Flat ||
           V.Interpolation == Interpolation::PerVertex;
  return is_contained(
      {Builtin::FrontFacing, Builtin::PrimitiveId, Builtin::Layer,
       Builtin::ViewportIndex, Builtin::ViewIndex, Builtin::ShadingRate,
       Builtin::WorkgroupId, Builtin::NumWorkgroups, Builtin::SubgroupSize},
      V.Builtin);
}

/// Whether all lanes that run \p I together get the same result, whatever its
/// operands are.
static bool isAlwaysUniform(const Instruction &I) {
  return is_contained({OpCode::WaveAll, OpCode::WaveAny, OpCode::WaveAllEqual,
                       OpCode::WaveBallot, OpCode::WaveReadFirst,
                       OpCode::QuadRead},
                      getOpCode(&I));
}

/// Whether lanes may get different results from \p I with the same operands.
static bool isSource(const Instruction &I, const Interface &IF) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !readsConstantTable(*Load);
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return I.isAtomic();
  switch (const OpCode Code = getOpCode(Call)) {
  case OpCode::None:
    return Call->getIntrinsicID() == Intrinsic::not_intrinsic;
  case OpCode::InputLoad:
    return !isSameInQuad(IF.Inputs[cast<InputLoadOp>(Call)->getVarying()]);
  case OpCode::Interpolate:
  case OpCode::WaveInverseBallot:
  case OpCode::WaveBallotCount:
  case OpCode::SnippetFetch:
    return true;
  case OpCode::True:
  case OpCode::BufferLoad:
  case OpCode::TexelLoad:
  case OpCode::Sample:
  case OpCode::SampleOpen:
    return false;
  default:
    return getEffect(Code, *Call->getCalledFunction()) > Effect::Fetches;
  }
}

class ValueFacts::DivergenceFinder {
public:
  DivergenceFinder(Function &F, Lanes &Found, bool OfWorkgroup)
      : F(F), Tree(F), Found(Found), OfWorkgroup(OfWorkgroup) {}

  void run(const Interface &IF);

private:
  void mark(const Instruction &I);
  void markPhis(const BasicBlock &Block);
  void markDependents(const BasicBlock &Branch);
  const DomTreeNode *skipPartial(const DomTreeNode *Node);

  const Function &F;
  const PostDominatorTree Tree;
  /// Its divergent values include terminators, and blocks whose phis all are.
  Lanes &Found;
  /// The waves of a workgroup may differ in what each has alike.
  bool OfWorkgroup;
  SmallVector<const Instruction *, 32> Worklist;
  /// For each partial block, a post-dominator up to which all are partial too.
  DenseMap<const DomTreeNode *, const DomTreeNode *> Above;
};

void ValueFacts::DivergenceFinder::mark(const Instruction &I) {
  // Where only some lanes run it, they may run it at different times.
  if (!OfWorkgroup && isAlwaysUniform(I) &&
      !Found.Partial.contains(I.getParent()))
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

/// Marks the blocks between a divergent branch and the place where its lanes
/// meet again.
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
        if (I.isTerminator() || isAlwaysUniform(I))
          mark(I);
    }
}

void ValueFacts::DivergenceFinder::run(const Interface &IF) {
  for (const Instruction &I : instructions(F))
    if (isSource(I, IF))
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
    DivergenceFinder(*F, Known.emplace(), OfWorkgroup).run(*IF);
  return *Known;
}
