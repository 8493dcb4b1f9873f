//===- Restructurer.cpp - Carries out a region plan -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the blocks down in their structured order, as one would print nested
/// statements.
///
/// Each block that is waited for has a *label*, a position on a stack, as in
/// WebAssembly. An edge to a label outside the innermost loop or switch is a
/// `break`. Any other edge stays *open*: it falls out of the `if`s around it
/// until its target's turn comes. Open edges that meet get a merge block,
/// unless their one target can be that block.
///
//===----------------------------------------------------------------------===//

#include "Restructurer.h"
#include "RegionPlan.h"
#include "Router.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

/// An edge needs a merge block for each `if` that it falls out of. From this
/// many edges to one block, a one-case switch that they all break from is
/// smaller, and it keeps an else-if ladder flat.
static constexpr unsigned MinEdgesForBreaks = 6;

/// Only the last few followers of a block get such a switch, since these nest.
static constexpr unsigned MaxNestedBreakSwitches = 4;

namespace {

constexpr unsigned None = RegionPlan::None;

/// A run of finished blocks: a side of an `if`, or a body.
struct Piece {
  BasicBlock *First = nullptr, *Last = nullptr;
  unsigned Size = 0;
  /// How deep constructs nest in it.
  unsigned Depth = 0;
  /// The edges that fall out of its end.
  SmallVector<Edge, 1> Open;
  /// Whether the open edges leave a construct that has no merge block yet.
  bool NeedsMerge = false;
  /// `Last` ends in `continue`, outside any construct.
  bool EndsInContinue = false;
};

/// A loop or a switch, which a `break` can leave.
struct Scope {
  /// The labels below this one are outside.
  unsigned Floor;
  /// The label of the innermost loop's header.
  unsigned ContinueLabel;
  SwitchInst *Switch = nullptr;
  SmallVector<Edge, 2> Breaks;
};

struct Label {
  unsigned Node;
  /// The lowest label that follows the same block or loop.
  unsigned FirstSibling;
  /// For a loop's header, the back edges.
  SmallVector<Edge, 0> Continues;
};

/// One successor of a branch.
struct Arm {
  enum KindType : uint8_t { Inline, Open, Break, Continue } Kind;
  /// The block that stands in the branch, for `Inline`; else the edge.
  unsigned Node;
  Edge E;

  bool isExit() const { return Kind == Break || Kind == Continue; }
};

class Restructurer {
public:
  Restructurer(Function &F, const RegionPlan &Plan)
      : F(F), Plan(Plan), Routes(F), Nodes(Plan.size()) {}
  Error run();

private:
  /// A pending call. An explicit stack replaces recursion, since constructs may
  /// nest very deeply.
  struct Task {
    void (Restructurer::*Run)(unsigned);
    unsigned Node;
  };
  struct NodeState {
    unsigned Label = None;
    /// How many more edges to it would fall out of `if`s.
    unsigned EdgesToCome = 0;
  };
  struct BlockState {
    BasicBlock *Next = nullptr;
    bool IsMerge = false;
  };

  // Tasks.
  void visit(unsigned Node);
  void visitSide(unsigned Node);
  void visitFollower(unsigned Node);
  void endIf(unsigned);
  void endSwitch(unsigned);
  void endLoop(unsigned Header);

  // Pieces.
  BlockState &stateOf(const BasicBlock *BB);
  void append(Piece &To, BasicBlock *BB);
  void append(Piece &To, const Piece &From, bool IsNested);
  void joinOpenEdges(Piece &P);
  Edge takeLastEdge();
  void endScope();

  // Edges.
  bool fallsOutOfIfs(unsigned Node) const;
  Arm classify(Edge E) const;
  Arm getArm(unsigned Node, BasicBlock *BB, unsigned Successor) const;
  void follow(Arm A);
  void branch(Arm A, Arm B);

  // Constructs.
  void pushFollowers(unsigned Head);
  void beginLoop(unsigned Header);
  void beginSwitch(SwitchInst *Switch, unsigned Floor);
  void beginBreakSwitch(BasicBlock *Header, BasicBlock *Body, unsigned Target);
  unsigned findBusyLabel(unsigned End) const;
  BasicBlock *splitOffTerminator(BasicBlock *BB);
  void visitBranch(unsigned Node);
  void visitSwitch(unsigned Node);

  Function &F;
  const RegionPlan &Plan;
  Router Routes;
  SmallVector<NodeState, 16> Nodes;
  /// By block number.
  SmallVector<BlockState, 16> Blocks;
  SmallVector<Task, 16> Tasks;
  SmallVector<Piece, 8> Pieces;
  SmallVector<Scope, 4> Scopes;
  SmallVector<Label, 8> Labels;
};

} // namespace

//===----------------------------------------------------------------------===//
// Pieces
//===----------------------------------------------------------------------===//

Restructurer::BlockState &Restructurer::stateOf(const BasicBlock *BB) {
  if (BB->getNumber() >= Blocks.size())
    Blocks.resize(F.getMaxBlockNumber());
  return Blocks[BB->getNumber()];
}

void Restructurer::append(Piece &To, BasicBlock *BB) {
  append(To, {BB, BB, 1}, /*IsNested=*/false);
}

void Restructurer::append(Piece &To, const Piece &From, bool IsNested) {
  if (!From.First)
    return;
  if (To.Last)
    stateOf(To.Last).Next = From.First;
  else
    To.First = From.First;
  To.Last = From.Last;
  To.Size += From.Size;
  To.Depth = std::max(To.Depth, From.Depth + IsNested);
}

void Restructurer::joinOpenEdges(Piece &P) {
  Edge Joined = Routes.join(P.Open);
  append(P, Joined.From);
  stateOf(Joined.From).IsMerge = std::exchange(P.NeedsMerge, false);
  P.Open.clear();
  P.Open.push_back(std::move(Joined));
}

/// Makes the current piece end in an unconditional branch, and takes its edge.
Edge Restructurer::takeLastEdge() {
  Piece &P = Pieces.back();
  if (P.NeedsMerge || P.Open[0].From->getTerminator()->getNumSuccessors() != 1)
    joinOpenEdges(P);
  return P.Open.pop_back_val();
}

/// Ends a loop or switch. Its breaks become the open edges.
void Restructurer::endScope() {
  Piece Body = Pieces.pop_back_val();
  Piece &P = Pieces.back();
  append(P, Body, /*IsNested=*/true);
  P.Open = std::move(Scopes.back().Breaks);
  Scopes.pop_back();
  P.NeedsMerge = !P.Open.empty();

  const Scope &Outer = Scopes.back();
  auto StaysInScope = [&](const Edge &E) {
    return E.getNearestLabel() >= Outer.Floor &&
           E.getNearestLabel() != Outer.ContinueLabel;
  };
  if (P.NeedsMerge && none_of(P.Open, StaysInScope))
    follow(classify(takeLastEdge()));
}

//===----------------------------------------------------------------------===//
// Edges
//===----------------------------------------------------------------------===//

/// False for a switch and its cases, whose edges are breaks already.
bool Restructurer::fallsOutOfIfs(unsigned Node) const {
  auto IsSwitch = [&](unsigned N) { return N != None && Plan[N].EndsInSwitch; };
  return !IsSwitch(Node) &&
         (Plan[Node].IsFollower || !IsSwitch(Plan[Node].Dominator));
}

Arm Restructurer::classify(Edge E) const {
  const Scope &S = Scopes.back();
  Arm::KindType Kind = E.getNearestLabel() < S.Floor ? Arm::Break : Arm::Open;
  if (E.Targets.size() == 1 && E.getNearestLabel() == S.ContinueLabel)
    Kind = Arm::Continue;
  return {Kind, None, std::move(E)};
}

/// \p BB holds the terminator of \p Node.
Arm Restructurer::getArm(unsigned Node, BasicBlock *BB,
                         unsigned Successor) const {
  BasicBlock *To = BB->getTerminator()->getSuccessor(Successor);
  unsigned Index = Plan.indexOf(To);
  if (Index > Node && !Plan[Index].IsFollower)
    return {Arm::Inline, Index, {}};
  return classify({BB, Successor, {{Nodes[Index].Label, To}}});
}

/// Continues the current piece along \p A.
void Restructurer::follow(Arm A) {
  Pieces.back().EndsInContinue = A.Kind == Arm::Continue;
  switch (A.Kind) {
  case Arm::Inline:
    Tasks.push_back({&Restructurer::visit, A.Node});
    break;
  case Arm::Open:
    Pieces.back().Open.push_back(std::move(A.E));
    break;
  case Arm::Break:
    Scopes.back().Breaks.push_back(std::move(A.E));
    break;
  case Arm::Continue:
    Labels[A.E.getNearestLabel()].Continues.push_back(std::move(A.E));
    break;
  }
}

/// Follows both ways of a conditional branch, which are not both open edges or
/// both breaks.
void Restructurer::branch(Arm A, Arm B) {
  if (A.isExit() || B.isExit()) {
    // A conditional exit needs no construct. A `continue` goes last, since it
    // may turn out to be the back edge.
    if (!A.isExit() || B.Kind == Arm::Break)
      std::swap(A, B);
    follow(std::move(A));
    follow(std::move(B));
    return;
  }
  Tasks.push_back({&Restructurer::endIf, None});
  for (Arm *Side : {&B, &A}) {
    if (Side->Kind == Arm::Inline)
      Tasks.push_back({&Restructurer::visitSide, Side->Node});
    else
      Pieces.emplace_back().Open.push_back(std::move(Side->E));
  }
}

//===----------------------------------------------------------------------===//
// Ifs
//===----------------------------------------------------------------------===//

void Restructurer::visitSide(unsigned Node) {
  Pieces.emplace_back();
  visit(Node);
}

void Restructurer::endIf(unsigned) {
  Piece Second = Pieces.pop_back_val();
  Piece First = Pieces.pop_back_val();
  Piece &P = Pieces.back();
  if (!First.Open.empty() && !Second.Open.empty()) {
    for (Piece *Side : {&First, &Second}) {
      if (Side->NeedsMerge)
        joinOpenEdges(*Side);
      append(P, *Side, /*IsNested=*/true);
      P.Open.push_back(std::move(Side->Open[0]));
    }
    P.NeedsMerge = true;
    return;
  }

  // One side never reaches the merge block, so the other needs no `else`.
  auto Rank = [](const Piece &Side) {
    return std::tuple(!Side.Open.empty(), Side.EndsInContinue, Side.Depth);
  };
  bool IsFirstAfter = Rank(First) > Rank(Second);
  Piece &After = IsFirstAfter ? First : Second;
  append(P, IsFirstAfter ? Second : First, /*IsNested=*/true);
  append(P, After, /*IsNested=*/false);
  if (After.First)
    stateOf(After.First).IsMerge = true;
  P.Open = std::move(After.Open);
  P.NeedsMerge = After.NeedsMerge || !After.First;
  P.EndsInContinue = After.EndsInContinue;
}

/// Moves the terminator of \p BB to a new block, so that \p BB can be the
/// header of another construct.
BasicBlock *Restructurer::splitOffTerminator(BasicBlock *BB) {
  return BB->splitBasicBlock(BB->getTerminator());
}

void Restructurer::visitBranch(unsigned Node) {
  BasicBlock *BB = Plan[Node].BB;
  bool IsHeader = Plan.isHeader(Node);
  for (unsigned Busy; Plan[Node].Followers != None &&
                      (Busy = findBusyLabel(Labels.size())) != None;) {
    if (std::exchange(IsHeader, false))
      append(Pieces.back(), BB = splitOffTerminator(BB));
    BasicBlock *Body = splitOffTerminator(BB);
    beginBreakSwitch(std::exchange(BB, Body), Body, Busy);
  }

  Arm True = getArm(Node, BB, 0);
  Arm False = getArm(Node, BB, 1);
  if (IsHeader && !True.isExit() && !False.isExit()) {
    append(Pieces.back(), BB = splitOffTerminator(BB));
    True.E.From = False.E.From = BB;
  }
  if (True.Kind == False.Kind && True.Kind != Arm::Inline)
    follow(classify(Routes.fuse(True.E, False.E)));
  else
    branch(std::move(True), std::move(False));
}

//===----------------------------------------------------------------------===//
// Switches
//===----------------------------------------------------------------------===//

void Restructurer::beginSwitch(SwitchInst *Switch, unsigned Floor) {
  Scopes.push_back({Floor, Scopes.back().ContinueLabel, Switch});
  Pieces.emplace_back();
}

void Restructurer::endSwitch(unsigned) {
  StructuredCFG::setCaseBlockCount(*Scopes.back().Switch, Pieces.back().Size);
  endScope();
}

void Restructurer::visitSwitch(unsigned Node) {
  BasicBlock *BB = Plan[Node].BB;
  if (Plan.isHeader(Node))
    append(Pieces.back(), BB = splitOffTerminator(BB));
  auto *Switch = cast<SwitchInst>(BB->getTerminator());
  beginSwitch(Switch, Labels.size());
  Tasks.push_back({&Restructurer::endSwitch, None});

  // One target can be reached straight through the merge block. Each other
  // gets a case that only leaves.
  SmallDenseMap<BasicBlock *, BasicBlock *, 16> Cases;
  SmallVector<unsigned, 16> InlineCases;
  bool HasDirectBreak = false;
  for (unsigned I = 0, E = Switch->getNumSuccessors(); I != E; ++I) {
    BasicBlock *To = Switch->getSuccessor(I);
    auto [Case, IsNew] = Cases.try_emplace(To, To);
    if (IsNew) {
      Arm A = getArm(Node, BB, I);
      if (A.Kind == Arm::Inline) {
        InlineCases.push_back(A.Node);
        continue;
      }
      if (A.Kind != Arm::Break || std::exchange(HasDirectBreak, true)) {
        A.E = Routes.createWaypoint(A.E.Targets);
        append(Pieces.back(), Case->second = A.E.From);
      }
      follow(std::move(A));
    }
    if (Case->second != To)
      Switch->setSuccessor(I, Case->second);
  }

  // The default is successor 0, and reads best at the end.
  if (!InlineCases.empty() &&
      Plan[InlineCases[0]].BB == Switch->getDefaultDest())
    std::rotate(InlineCases.begin(), InlineCases.begin() + 1,
                InlineCases.end());
  for (unsigned Case : reverse(InlineCases))
    Tasks.push_back({&Restructurer::visit, Case});
}

/// The farthest sibling of the top label, below \p End, that many edges would
/// still have to fall to.
unsigned Restructurer::findBusyLabel(unsigned End) const {
  unsigned First = Labels.back().FirstSibling;
  End = std::min(End, First + MaxNestedBreakSwitches);
  for (unsigned L = std::max(First, Scopes.back().Floor); L < End; ++L)
    if (Nodes[Labels[L].Node].EdgesToCome >= MinEdgesForBreaks)
      return L;
  return None;
}

/// Begins a switch with only a default, which lasts until label \p Target.
void Restructurer::beginBreakSwitch(BasicBlock *Header, BasicBlock *Body,
                                    unsigned Target) {
  Header->getTerminator()->eraseFromParent();
  Constant *Zero = ConstantInt::get(Type::getInt32Ty(F.getContext()), 0);
  beginSwitch(SwitchInst::Create(Zero, Body, 0, Header), Target + 1);
  append(Pieces.back(), Body);
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

void Restructurer::beginLoop(unsigned Header) {
  pushFollowers(Plan[Header].LoopFollowers);
  Tasks.push_back({&Restructurer::endLoop, Header});
  unsigned Continue = Nodes[Header].Label = Labels.size();
  Labels.push_back({Header, Continue});
  Scopes.push_back({Continue, Continue});
  Pieces.emplace_back();
}

void Restructurer::endLoop(unsigned Header) {
  if (!Pieces.back().Open.empty()) {
    Arm Rest = classify(takeLastEdge());
    if (Rest.Kind == Arm::Open) {
      Arm Again = classify(Router::splitOffNearest(Rest.E));
      branch(classify(std::move(Rest.E)), std::move(Again));
    } else {
      follow(std::move(Rest));
    }
  }

  Piece &Body = Pieces.back();
  BasicBlock *HeaderBlock = Plan[Header].BB;
  SmallVector<Edge, 0> Continues = Labels.pop_back_val().Continues;
  if (Continues.size() == 1 && Body.EndsInContinue &&
      (Body.Last == HeaderBlock || !stateOf(Body.Last).IsMerge))
    Router::connect(Continues[0], HeaderBlock);
  else
    append(Body, Routes.join(Continues).From);
  endScope();
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

void Restructurer::pushFollowers(unsigned Head) {
  unsigned First = Labels.size();
  for (unsigned Node = Head; Node != None; Node = Plan[Node].NextFollower) {
    Nodes[Node].Label = Labels.size();
    Labels.push_back({Node, First});
    Tasks.push_back({&Restructurer::visitFollower, Node});
  }
}

void Restructurer::visit(unsigned Node) {
  BasicBlock *BB = Plan[Node].BB;
  if (Plan.isHeader(Node))
    beginLoop(Node);
  append(Pieces.back(), BB);
  Pieces.back().EndsInContinue = false;
  pushFollowers(Plan[Node].Followers);

  SmallVector<unsigned, 2> Targets;
  if (fallsOutOfIfs(Node))
    for (const BasicBlock *Successor : successors(BB))
      Targets.push_back(Plan.indexOf(Successor));

  if (Plan[Node].EndsInSwitch)
    visitSwitch(Node);
  else if (succ_size(BB) == 2)
    visitBranch(Node);
  else if (succ_size(BB) == 1)
    follow(getArm(Node, BB, 0));

  for (unsigned To : Targets)
    if (To > Node)
      --Nodes[To].EdgesToCome;
}

void Restructurer::visitFollower(unsigned Node) {
  unsigned Own = Nodes[Node].Label;
  if (Scopes.back().Floor > Own)
    endSwitch(None);
  for (unsigned Busy; (Busy = findBusyLabel(Own)) != None;) {
    Edge Last = takeLastEdge();
    Edge Inside = Routes.join(Last);
    beginBreakSwitch(Last.From, Inside.From, Busy);
    Pieces.back().Open.push_back(std::move(Inside));
  }

  Piece &P = Pieces.back();
  BasicBlock *BB = Plan[Node].BB;
  auto IsOwn = [&](const Edge &E) { return E.Targets[0].Label == Own; };
  if (all_of(P.Open, IsOwn)) {
    for (const Edge &E : P.Open)
      Router::connect(E, BB);
    P.Open.clear();
    stateOf(BB).IsMerge = std::exchange(P.NeedsMerge, false);
    Tasks.push_back({&Restructurer::visit, Node});
  } else {
    Edge Rest = takeLastEdge();
    Router::splitOffNearest(Rest);
    branch({Arm::Inline, Node, {}}, classify(std::move(Rest)));
  }
  Labels.pop_back();
}

Error Restructurer::run() {
  for (unsigned Node = 0; Node < Plan.size(); ++Node)
    if (fallsOutOfIfs(Node))
      for (const BasicBlock *Successor : successors(Plan[Node].BB))
        if (const unsigned To = Plan.indexOf(Successor); To > Node)
          ++Nodes[To].EdgesToCome;

  Scopes.push_back({0, None});
  visitSide(0);
  while (!Tasks.empty()) {
    Task Next = Tasks.pop_back_val();
    (this->*Next.Run)(Next.Node);
    if (Routes.isOverBudget())
      return makeTangleError();
  }

  for (BasicBlock *BB = Pieces[0].First; BasicBlock *Next = stateOf(BB).Next;
       BB = Next)
    if (BB->getNextNode() != Next)
      Next->moveAfter(BB);
  return Routes.finish();
}

Error controlflow::restructure(Function &F, const RegionPlan &Plan) {
  return Restructurer(F, Plan).run();
}
