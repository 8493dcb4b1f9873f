//===- Irreducible.cpp - Gives each cycle one entry -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each cycle with several entries a single header. LLVM's
/// `fix-irreducible` does not accept a switch, and adds a phi and a branch for
/// each entry where one of each is enough.
///
//===----------------------------------------------------------------------===//

#include "Irreducible.h"
#include "Router.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

/// Limits the rounds. Each round fixes the outermost irreducible cycles, and
/// analyzes the whole function again.
static constexpr unsigned MaxIrreducibleDepth = 64;

/// Ensures that no block branches both to \p Entry and to another entry.
static void splitEdgesTo(BasicBlock *Entry) {
  SmallSetVector<BasicBlock *, 8> Predecessors(from_range, predecessors(Entry));
  SmallDenseMap<BasicBlock *, BasicBlock *, 8> Stubs;
  for (BasicBlock *Predecessor : Predecessors) {
    if (Predecessor->getSingleSuccessor())
      continue;
    auto *Stub =
        BasicBlock::Create(Entry->getContext(), "", Entry->getParent());
    Predecessor->getTerminator()->replaceSuccessorWith(Entry, Stub);
    BranchInst::Create(Entry, Stub)
        ->setDebugLoc(Predecessor->back().getDebugLoc());
    Stubs[Predecessor] = Stub;
  }
  for (PHINode &Phi : Entry->phis())
    for (unsigned I = 0, E = Phi.getNumIncomingValues(); I != E; ++I)
      if (BasicBlock *Stub = Stubs.lookup(Phi.getIncomingBlock(I)))
        Phi.setIncomingBlock(I, Stub);
}

/// Moves \p Phi to \p Header, which all of \p Sources branch to.
static void movePhi(PHINode &Phi, BasicBlock *Header,
                    ArrayRef<BasicBlock *> Sources) {
  SmallDenseMap<BasicBlock *, Value *, 8> Values;
  for (auto [Source, V] : zip_equal(Phi.blocks(), Phi.incoming_values()))
    Values[Source] = V;
  Phi.removeIncomingValueIf([](unsigned) { return true; },
                            /*DeletePHIIfEmpty=*/false);
  for (BasicBlock *Source : Sources)
    Phi.addIncoming(Values.lookup_or(Source, PoisonValue::get(Phi.getType())),
                    Source);
  Phi.moveBefore(*Header, Header->getFirstNonPHIIt());
}

/// No entry of a cycle is dominated by a block in it, so passing through a new
/// header on the way to each entry keeps every use dominated.
static bool addHeader(ArrayRef<BasicBlock *> Entries, uint64_t &Operands) {
  remark(RemarkKind::Missed, "shader-structurize", "LoopHeaderAdded",
         *Entries[0]->getTerminator(),
         "added a ladder variable, since this loop has " +
             Twine(Entries.size()) + " entries");
  for (BasicBlock *Entry : Entries)
    splitEdgesTo(Entry);

  Function *F = Entries[0]->getParent();
  IRBuilder<> B(BasicBlock::Create(F->getContext(), "", F));
  PHINode *Selector = B.CreatePHI(B.getInt32Ty(), Entries.size());
  for (auto [Number, Entry] : enumerate(Entries)) {
    for (BasicBlock *Source : to_vector(predecessors(Entry))) {
      Selector->addIncoming(B.getInt32(Number), Source);
      Source->getTerminator()->setSuccessor(0, B.GetInsertBlock());
    }
  }
  if (Entries.size() == 2) {
    B.CreateCondBr(B.CreateIsNull(Selector), Entries[0], Entries[1]);
  } else {
    SwitchInst *Switch = B.CreateSwitch(Selector, Entries[0]);
    for (unsigned Number = 1; Number < Entries.size(); ++Number)
      Switch->addCase(B.getInt32(Number), Entries[Number]);
  }

  SmallVector<BasicBlock *, 8> Sources(Selector->blocks());
  for (BasicBlock *Entry : Entries) {
    for (PHINode &Phi : make_early_inc_range(Entry->phis())) {
      Operands += Sources.size();
      if (Operands > MaxAddedPhiOperands)
        return false;
      movePhi(Phi, B.GetInsertBlock(), Sources);
    }
  }
  return true;
}

Error controlflow::makeReducible(Function &F) {
  uint64_t Operands = 0;
  for (unsigned Depth = 0; Depth <= MaxIrreducibleDepth; ++Depth) {
    CycleInfo Cycles;
    Cycles.compute(F);
    SmallVector<const Cycle *, 8> Worklist(Cycles.toplevel_cycles());
    bool IsReducible = true;
    while (!Worklist.empty()) {
      const Cycle *C = Worklist.pop_back_val();
      if (C->isReducible()) {
        append_range(Worklist, C->children());
        continue;
      }
      IsReducible = false;
      if (!addHeader(C->getEntries(), Operands))
        return makeTangleError();
    }
    if (IsReducible)
      return Error::success();
  }
  return makeError(
      pastLimit("cycles with several entries nest deeper than the limit of "
                "{0}"),
      MaxIrreducibleDepth);
}
