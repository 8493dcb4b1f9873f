//===- Ladders.cpp - Flattens else-if chains ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Merges the join blocks of a long else-if chain into one. A *rung* is a join
/// block that has only phis, whose only users are phis of its successor. The
/// rungs are merged into the chain's last block from the outside in, so each
/// edge moves once.
///
//===----------------------------------------------------------------------===//

#include "Ladders.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace shaderopt;

/// Shorter chains stay nested, which is no larger and reads better.
static constexpr unsigned MinRungs = 64;

namespace {

struct BlockInfo {
  unsigned Position = 0;
  /// The longest chain of rungs that leads here, and the last of those.
  unsigned Length = 0;
  BasicBlock *Rung = nullptr;
  /// The end of the chain that it was last seen to branch into.
  const BasicBlock *End = nullptr;
};

class Flattener {
public:
  explicit Flattener(ArrayRef<BasicBlock *> Order)
      : Blocks(Order[0]->getParent()->getMaxBlockNumber()) {
    for (auto [Position, BB] : enumerate(Order))
      infoOf(BB).Position = Position;
  }

  void run(SmallVectorImpl<BasicBlock *> &Order);

private:
  BlockInfo &infoOf(const BasicBlock *BB) { return Blocks[BB->getNumber()]; }
  bool isForwardJoin(const BasicBlock *BB);
  bool isRung(const BasicBlock *BB);
  bool claimPredecessors(const BasicBlock *BB, const BasicBlock *End);
  void mergeRungs(BasicBlock *End, SmallVectorImpl<BasicBlock *> &Order);

  SmallVector<BlockInfo, 0> Blocks;
};

} // namespace

bool Flattener::isForwardJoin(const BasicBlock *BB) {
  return BB->hasNPredecessorsOrMore(2) &&
         all_of(predecessors(BB), [&](const BasicBlock *From) {
           return infoOf(From).Position < infoOf(BB).Position;
         });
}

bool Flattener::isRung(const BasicBlock *BB) {
  const BasicBlock *Next = BB->getSingleSuccessor();
  const auto IsPassedOn = [&](const Use &U) {
    const auto *Phi = dyn_cast<PHINode>(U.getUser());
    return Phi && Phi->getParent() == Next && Phi->getIncomingBlock(U) == BB;
  };
  return Next && BB->getFirstNonPHIIt()->isTerminator() && isForwardJoin(BB) &&
         all_of(BB->phis(), [&](const PHINode &Phi) {
           return all_of(Phi.uses(), IsPassedOn);
         });
}

/// False if a block would then have two edges to \p End with different values.
bool Flattener::claimPredecessors(const BasicBlock *BB, const BasicBlock *End) {
  for (const BasicBlock *From : predecessors(BB))
    if (infoOf(From).End == End)
      return false;
  for (const BasicBlock *From : predecessors(BB))
    infoOf(From).End = End;
  return true;
}

/// Gives \p Phi the edges into \p Rung, in place of its operand \p Slot, which
/// is the edge from there. Returns the new slot of the edge from \p Inner.
static unsigned absorb(PHINode &Phi, unsigned Slot, BasicBlock *Rung,
                       const BasicBlock *Inner) {
  Value *V = Phi.getIncomingValue(Slot);
  SmallVector<std::pair<Value *, BasicBlock *>, 2> Edges;
  if (auto *Own = dyn_cast<PHINode>(V); Own && Own->getParent() == Rung)
    for (auto [Incoming, From] : zip(Own->incoming_values(), Own->blocks()))
      Edges.emplace_back(Incoming, From);
  else
    for (BasicBlock *From : predecessors(Rung))
      Edges.emplace_back(V, From);

  Phi.setIncomingValue(Slot, Edges[0].first);
  Phi.setIncomingBlock(Slot, Edges[0].second);
  for (auto [Incoming, From] : drop_begin(Edges)) {
    if (From == Inner)
      Slot = Phi.getNumIncomingValues();
    Phi.addIncoming(Incoming, From);
  }
  return Slot;
}

void Flattener::mergeRungs(BasicBlock *End,
                           SmallVectorImpl<BasicBlock *> &Order) {
  BasicBlock *Rung = infoOf(End).Rung;
  SmallVector<unsigned, 8> Slots;
  for (const PHINode &Phi : End->phis())
    Slots.push_back(Phi.getBasicBlockIndex(Rung));
  claimPredecessors(End, End);
  while (Rung && claimPredecessors(Rung, End)) {
    BasicBlock *Inner = infoOf(Rung).Rung;
    for (auto [Phi, Slot] : zip(End->phis(), Slots))
      Slot = absorb(Phi, Slot, Rung, Inner);
    Order[infoOf(Rung).Position] = nullptr;
    // With no terminator, the next step does not touch the successor's phis.
    Rung->getTerminator()->eraseFromParent();
    Rung->replaceAllUsesWith(End);
    std::exchange(Rung, Inner)->eraseFromParent();
  }
}

void Flattener::run(SmallVectorImpl<BasicBlock *> &Order) {
  bool HasLadder = false;
  for (BasicBlock *BB : Order) {
    if (!isRung(BB))
      continue;
    BlockInfo &Next = infoOf(BB->getSingleSuccessor());
    if (Next.Position > infoOf(BB).Position &&
        Next.Length <= infoOf(BB).Length) {
      Next.Length = infoOf(BB).Length + 1;
      Next.Rung = BB;
      HasLadder |= Next.Length >= MinRungs;
    }
  }
  if (!HasLadder)
    return;
  for (BasicBlock *BB : reverse(Order))
    if (BB && infoOf(BB).Length >= MinRungs)
      mergeRungs(BB, Order);
  erase(Order, nullptr);
}

void controlflow::flattenLadders(SmallVectorImpl<BasicBlock *> &Order) {
  if (Order.size() > MinRungs)
    Flattener(Order).run(Order);
}
