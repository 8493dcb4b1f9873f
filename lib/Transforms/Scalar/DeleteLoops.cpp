//===- DeleteLoops.cpp - Deletes loops without effect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Deletes loops that have no effect. It makes the header of such a loop branch
/// to its exit, and removes the blocks that become unreachable.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/DeleteLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;

/// A loop that reads what others write may be waiting for them.
static bool matters(const Instruction &I, const Loop &L) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  const auto *Call = dyn_cast<CallBase>(&I);
  return I.mayHaveSideEffects() || (Call && Call->isConvergent()) ||
         (I.mayReadFromMemory() &&
          !(Load &&
            isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand())))) ||
         any_of(I.users(), [&](const User *U) {
           return !L.contains(cast<Instruction>(U));
         });
}

static bool isIdle(const Loop &L) {
  return none_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) { return matters(I, L); });
  });
}

/// The block after \p Exit, if that only branches to one without phis.
static BasicBlock *skipEmpty(BasicBlock *Exit) {
  BasicBlock *Next = Exit->getSingleSuccessor();
  return Next && hasSingleElement(*Exit) && Next->phis().empty() ? Next : Exit;
}

/// The block that \p L could as well branch to at once, or null.
static BasicBlock *findExitOfIdle(const Loop &L) {
  SmallVector<BasicBlock *, 4> Exits;
  L.getUniqueExitBlocks(Exits);
  if (Exits.size() > 1)
    for (BasicBlock *&Exit : Exits)
      if (Exit->getSinglePredecessor())
        Exit = skipEmpty(Exit);
  if (Exits.empty() || !all_equal(Exits) || !isIdle(L))
    return nullptr;
  BasicBlock *Exit = Exits.front();
  for (const PHINode &Phi : Exit->phis()) {
    SmallPtrSet<const Value *, 2> Values;
    for (const auto [From, V] : zip(Phi.blocks(), Phi.incoming_values()))
      if (L.contains(From))
        Values.insert(V);
    if (Values.size() > 1)
      return nullptr;
  }
  return Exit;
}

/// Makes \p Last, which has no place yet, the end of \p L's header.
static void cutShort(const Loop &L, Instruction *Last) {
  BasicBlock *Header = L.getHeader();
  for (BasicBlock *Next : successors(Header))
    Next->removePredecessor(Header, /*KeepOneInputPHIs=*/true);
  ReplaceInstWithInst(Header->getTerminator(), Last);
}

static void skip(const Loop &L, BasicBlock &Exit) {
  BasicBlock *Header = L.getHeader();
  for (PHINode &Phi : Exit.phis())
    Phi.addIncoming(
        Phi.getIncomingValueForBlock(*find_if(
            Phi.blocks(), [&](BasicBlock *From) { return L.contains(From); })),
        Header);
  cutShort(L, BranchInst::Create(&Exit));
}

PreservedAnalyses DeleteLoopsPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  if (hasSingleElement(F))
    return PreservedAnalyses::all();
  // Each level of loops walks the blocks again.
  constexpr unsigned MaxDepth = 4;
  auto Worklist = to_vector<8>(AM.getResult<LoopAnalysis>(F));
  bool Changed = false;
  while (!Worklist.empty()) {
    const Loop &L = *Worklist.pop_back_val();
    if (BasicBlock *Exit = findExitOfIdle(L)) {
      skip(L, *Exit);
      Changed = true;
    } else if (L.hasNoExitBlocks() && F.getReturnType()->isVoidTy() &&
               isIdle(L)) {
      cutShort(L, ReturnInst::Create(F.getContext()));
      Changed = true;
    } else if (L.getLoopDepth() < MaxDepth) {
      append_range(Worklist, L.getSubLoops());
    }
  }
  if (!Changed)
    return PreservedAnalyses::all();
  EliminateUnreachableBlocks(F);
  return PreservedAnalyses::none();
}
