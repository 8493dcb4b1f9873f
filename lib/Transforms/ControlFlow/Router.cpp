//===- Router.cpp - Leads edges through new blocks ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the blocks, selectors and phis that restructuring adds.
///
//===----------------------------------------------------------------------===//

#include "Router.h"
#include "RepairDominance.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

Error controlflow::makeTangleError() {
  return makeError(
      pastLimit("control flow is too tangled: structuring it would pass the "
                "limit of {0} added phi operands"),
      MaxAddedPhiOperands);
}

static bool hasBooleanSelector(const Edge &E) {
  return E.Selector && E.Selector->getType()->isIntegerTy(1);
}

/// Whether \p E is going to \p Label.
static Value *emitGoesTo(const Edge &E, unsigned Label) {
  IRBuilder<> B(E.From->getTerminator());
  if (!E.Selector)
    return B.getInt1(E.getNearestLabel() == Label);
  if (!hasBooleanSelector(E))
    return B.CreateICmpEQ(E.Selector, B.getInt32(Label));
  return E.TrueLabel == Label ? E.Selector : B.CreateNot(E.Selector);
}

/// The label that \p E is going to.
static Value *emitLabel(const Edge &E) {
  IRBuilder<> B(E.From->getTerminator());
  if (!E.Selector)
    return B.getInt32(E.getNearestLabel());
  if (!hasBooleanSelector(E))
    return E.Selector;
  unsigned FalseLabel = E.Targets[E.Targets[0].Label == E.TrueLabel].Label;
  return B.CreateSelect(E.Selector, B.getInt32(E.TrueLabel),
                        B.getInt32(FalseLabel));
}

void Router::connect(const Edge &E, BasicBlock *To) {
  Instruction *Terminator = E.From->getTerminator();
  BasicBlock *Old = Terminator->getSuccessor(E.Successor);
  if (Old == To)
    return;
  if (isa<SwitchInst>(Terminator))
    Terminator->replaceSuccessorWith(Old, To);
  else
    Terminator->setSuccessor(E.Successor, To);
}

Edge Router::createWaypoint(ArrayRef<Target> Targets) {
  BasicBlock *BB = BasicBlock::Create(F.getContext(), "", &F);
  BranchInst::Create(Targets.back().BB, BB);
  for (const Target &T : Targets)
    if (isa<PHINode>(T.BB->front()))
      Waypoints.emplace_back(T.BB, BB);
  Operands += Targets.size();
  return {BB, 0, SmallVector<Target, 1>(Targets)};
}

void Router::joinSelectors(ArrayRef<Edge> Edges, Edge &Joined) {
  HasSelector = true;
  if (Edges.size() == 1) {
    Joined.Selector = Edges[0].Selector;
    Joined.TrueLabel = Edges[0].TrueLabel;
    return;
  }
  bool IsBoolean = Joined.Targets.size() == 2;
  const Edge *Model = find_if(Edges, hasBooleanSelector);
  Joined.TrueLabel =
      Model == Edges.end() ? Joined.getNearestLabel() : Model->TrueLabel;

  remark(RemarkKind::Missed, "shader-structurize", "SelectorAdded",
         *Edges[0].From->getTerminator(),
         "added a ladder variable, since structured control flow cannot branch "
         "from here straight to " +
             Twine(Joined.Targets.size()) + " different blocks");
  IRBuilder<> B(Joined.From->getTerminator());
  PHINode *Phi = B.CreatePHI(B.getIntNTy(IsBoolean ? 1 : 32), Edges.size());
  for (const Edge &E : Edges) {
    Value *V = IsBoolean ? emitGoesTo(E, Joined.TrueLabel) : emitLabel(E);
    for (const BasicBlock *Successor : successors(E.From))
      if (Successor == Joined.From)
        Phi->addIncoming(V, E.From);
  }
  Joined.Selector = Phi;
}

Edge Router::join(ArrayRef<Edge> Edges) {
  SmallVector<Target, 4> Targets;
  for (const Edge &E : Edges)
    append_range(Targets, E.Targets);
  sort(Targets);
  Targets.erase(llvm::unique(Targets), Targets.end());

  Edge Joined = createWaypoint(Targets);
  for (const Edge &E : Edges)
    connect(E, Joined.From);
  if (Targets.size() > 1)
    joinSelectors(Edges, Joined);
  return Joined;
}

Edge Router::fuse(const Edge &True, const Edge &False) {
  HasSelector = true;
  auto *Branch = cast<BranchInst>(True.From->getTerminator());
  Edge Fused = {True.From,
                0,
                {True.Targets[0], False.Targets[0]},
                Branch->getCondition(),
                True.getNearestLabel()};
  sort(Fused.Targets);
  IRBuilder<>(Branch).CreateBr(Fused.Targets.back().BB);
  Branch->eraseFromParent();
  return Fused;
}

Edge Router::splitOffNearest(Edge &E) {
  Target Nearest = E.Targets.back();
  bool IsBoolean = hasBooleanSelector(E);
  Value *Condition = IsBoolean ? E.Selector : emitGoesTo(E, Nearest.Label);
  E.Successor = !IsBoolean || E.TrueLabel == Nearest.Label;
  E.Targets.pop_back();
  if (E.Targets.size() == 1)
    E.Selector = nullptr;

  Instruction *Old = E.From->getTerminator();
  IRBuilder<>(Old)
      .CreateCondBr(Condition, Nearest.BB, Nearest.BB)
      ->setSuccessor(E.Successor, E.Targets.back().BB);
  Old->eraseFromParent();
  return {E.From, 1 - E.Successor, {Nearest}};
}

/// What \p Phi receives if control goes on to it from \p Waypoint. Predecessors
/// with no value are going somewhere else.
Value *Router::getValueAt(BasicBlock &Waypoint, const PHINode &Phi,
                          const DominatorTree *DT) {
  Value *Common = nullptr;
  bool IsCommon = true;
  bool IsFromAll = true;
  unsigned Count = 0;
  for (const BasicBlock *Predecessor : predecessors(&Waypoint)) {
    ++Count;
    Value *V = Values[Predecessor->getNumber()];
    if (!V)
      IsFromAll = false;
    else if (!Common)
      Common = V;
    else if (V != Common)
      IsCommon = false;
  }
  Operands += Count;
  if (IsCommon &&
      (IsFromAll || DT->dominates(Common, Waypoint.getTerminator())))
    return Common;

  PHINode *New =
      PHINode::Create(Phi.getType(), Count, "", Waypoint.getFirstNonPHIIt());
  for (BasicBlock *Predecessor : predecessors(&Waypoint)) {
    Value *V = Values[Predecessor->getNumber()];
    New->addIncoming(V ? V : PoisonValue::get(Phi.getType()), Predecessor);
  }
  return New;
}

/// Carries the incoming values of \p Phi along \p Path.
void Router::routePhi(PHINode &Phi, ArrayRef<BasicBlock *> Path,
                      const DominatorTree *DT) {
  SmallVector<BasicBlock *, 8> Sources(Phi.blocks());
  for (auto [Source, V] : zip_equal(Sources, Phi.incoming_values()))
    Values[Source->getNumber()] = V;
  for (BasicBlock *Waypoint : Path)
    Values[Waypoint->getNumber()] = getValueAt(*Waypoint, Phi, DT);

  Phi.removeIncomingValueIf([](unsigned) { return true; },
                            /*DeletePHIIfEmpty=*/false);
  for (BasicBlock *Predecessor : predecessors(Phi.getParent()))
    Phi.addIncoming(Values[Predecessor->getNumber()], Predecessor);

  for (const BasicBlock *Source : Sources)
    Values[Source->getNumber()] = nullptr;
  for (const BasicBlock *Waypoint : Path)
    Values[Waypoint->getNumber()] = nullptr;
}

Error Router::finish() {
  std::optional<DominatorTree> DT;
  if (HasSelector)
    DT.emplace(F);
  if (!Waypoints.empty())
    Values.resize(F.getMaxBlockNumber());
  // Do not sort by the targets' block numbers, which change when the IR is
  // printed and parsed again.
  SmallVector<unsigned, 16> Ranks(Values.size());
  for (auto [Rank, Waypoint] : enumerate(Waypoints))
    Ranks[Waypoint.first->getNumber()] = Rank;
  sort(Waypoints, [&](const auto &A, const auto &B) {
    return std::pair(Ranks[A.first->getNumber()], A.second->getNumber()) <
           std::pair(Ranks[B.first->getNumber()], B.second->getNumber());
  });

  SmallVector<BasicBlock *, 8> Path;
  for (auto *It = Waypoints.begin(); It != Waypoints.end();) {
    BasicBlock *BB = It->first;
    Path.clear();
    for (; It != Waypoints.end() && It->first == BB; ++It)
      Path.push_back(It->second);
    for (PHINode &Phi : BB->phis()) {
      routePhi(Phi, Path, DT ? &*DT : nullptr);
      if (isOverBudget())
        return makeTangleError();
    }
  }
  // Fold single-entry phis last, since one target's phi may be an incoming
  // value of another's.
  for (auto [BB, Waypoint] : Waypoints)
    if (BB->getSinglePredecessor())
      FoldSingleEntryPHINodes(BB);

  if (DT && !repairDominance(F, *DT, MaxAddedPhiOperands - Operands))
    return makeTangleError();
  return Error::success();
}
