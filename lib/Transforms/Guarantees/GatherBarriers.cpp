//===- GatherBarriers.cpp - Barriers after an exit ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes all invocations of a workgroup reach the same barrier, as Vulkan and
/// OpenGL require.
///
/// It splits the function at its barriers and wraps it in a loop. In each
/// iteration, an invocation runs up to its next barrier or its end. One that is
/// still running writes the iteration's number to workgroup memory, and the
/// loop ends when none has. Iterations alternate between two words, so that a
/// barrier separates the reads of a word from its next write.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/GatherBarriers.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/ValueFacts.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace shaderopt;

/// Limits the number of values that are live across barriers, times the number
/// of blocks.
static constexpr size_t MaxCarried = 1 << 24;
/// The resume point of an invocation that has ended.
static constexpr uint32_t Ended = ~0U;

static void buildLoop(Function &F, ArrayRef<ShaderOp *> Barriers) {
  ShaderBuilder B(*F.getParent());
  SmallVector<Instruction *, 4> Returns;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.back()))
      Returns.push_back(&Block.back());
  BasicBlock *Entry = &F.getEntryBlock();
  for (Instruction &I : make_early_inc_range(*Entry))
    if (isa<AllocaInst>(I) && &I != &Entry->front())
      I.moveBefore(Entry->begin());
  BasicBlock *Start =
      Entry->splitBasicBlock(Entry->getFirstNonPHIOrDbgOrAlloca());
  Entry->getTerminator()->eraseFromParent();

  B.SetInsertPoint(Entry);
  Type *Words = ArrayType::get(B.getInt32Ty(), 2);
  GlobalVariable *Rounds = B.createGlobal(Words, WorkgroupSpace, "rounds");
  const auto GetWord = [&](Value *Round) {
    return B.CreateGEP(Words, Rounds, {B.getIndex(0), B.CreateAnd(Round, 1)});
  };
  BasicBlock *Next = B.createBlock(), *Wait = B.createBlock();
  BasicBlock *Note = B.createBlock(), *Meet = B.createBlock();
  BasicBlock *End = B.createBlock();
  for (const unsigned Word : {0, 1})
    B.createSharedAtomic(GetWord(B.getIndex(Word)), AtomicKind::Exchange,
                         B.getIndex(Ended));
  B.createBarrier(Scope::Workgroup, Scope::Workgroup, WorkgroupMemory);
  B.CreateBr(Next);

  B.SetInsertPoint(Next);
  PHINode *From = B.CreatePHI(B.getInt32Ty(), 2);
  PHINode *Round = B.CreatePHI(B.getInt32Ty(), 2);
  SwitchInst *Resume = B.CreateSwitch(From, Wait);
  Resume->addCase(B.getIndex(0), Start);
  B.SetInsertPoint(Wait);
  PHINode *At = B.CreatePHI(B.getInt32Ty(), Barriers.size() + 2);
  At->addIncoming(B.getIndex(Ended), Next);
  B.CreateCondBr(B.CreateICmpNE(At, B.getIndex(Ended)), Note, Meet);

  Scope Memory = Scope::Workgroup;
  unsigned Classes = WorkgroupMemory;
  const auto Leave = [&](Instruction *Last, uint32_t Place) {
    BasicBlock *Block = Last->getParent();
    Block->erase(Last->getIterator(), Block->end());
    BranchInst::Create(Wait, Block);
    At->addIncoming(B.getIndex(Place), Block);
  };
  for (const auto [Number, Op] : enumerate(reverse(Barriers))) {
    Memory = std::max(Memory, cast<BarrierOp>(Op)->getMemory());
    Classes |= cast<BarrierOp>(Op)->getClasses();
    Resume->addCase(B.getIndex(Number + 1),
                    Op->getParent()->splitBasicBlock(Op->getNextNode()));
    Leave(Op, Number + 1);
  }
  for (Instruction *Return : Returns)
    Leave(Return, Ended);

  B.SetInsertPoint(Note);
  B.createSharedAtomic(GetWord(Round), AtomicKind::Exchange, Round);
  B.CreateBr(Meet);
  B.SetInsertPoint(Meet);
  B.createBarrier(Scope::Workgroup, Memory, Classes);
  Value *Noted = B.CreateLoad(B.getInt32Ty(), GetWord(Round));
  From->addIncoming(B.getIndex(0), Entry);
  From->addIncoming(At, Meet);
  Round->addIncoming(B.getIndex(0), Entry);
  Round->addIncoming(B.CreateAdd(Round, B.getIndex(1)), Meet);
  B.CreateCondBr(B.CreateICmpEQ(Noted, Round), Next, End);
  B.SetInsertPoint(End);
  B.CreateRetVoid();
  completeLocations(F);
}

/// Carries values around the loop to the uses that they no longer dominate.
static Error carryValues(Function &F) {
  const DominatorTree Tree(F);
  SmallVector<std::pair<Instruction *, SmallVector<Use *, 4>>, 16> Strays;
  for (Instruction &I : instructions(F)) {
    SmallVector<Use *, 4> Uses;
    for (Use &U : I.uses())
      if (!Tree.dominates(&I, U))
        Uses.push_back(&U);
    if (!Uses.empty())
      Strays.emplace_back(&I, std::move(Uses));
  }
  if (Strays.size() * F.size() > MaxCarried)
    return makeError(
        pastLimit("the values that live across barriers, times the "
                  "blocks, pass the limit of {0}"),
        MaxCarried);
  for (const auto &[I, Uses] : Strays) {
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), "");
    Updater.AddAvailableValue(I->getParent(), I);
    for (Use *U : Uses)
      Updater.RewriteUse(*U);
  }
  return Error::success();
}

PreservedAnalyses GatherBarriersPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Compute)
    return PreservedAnalyses::all();
  Function &F = *M.getFunction(IF->EntryPoints.front().Name);
  const SmallVector<ShaderOp *, 16> All = findOps(F, OpCode::Barrier);
  const SmallVector<ShaderOp *, 16> Barriers(
      make_filter_range(All, [](ShaderOp *Op) {
        return cast<BarrierOp>(Op)->getExecution() == Scope::Workgroup;
      }));
  if (Barriers.empty())
    return PreservedAnalyses::all();
  ValueFacts Facts(F, *IF);
  if (none_of(Barriers, [&](ShaderOp *Op) {
        return Facts.isPartialInWorkgroup(Op->getParent());
      }))
    return PreservedAnalyses::all();

  if (!findOps(F, OpCode::ConvergenceLoop).empty()) {
    reportError(
        M.getContext(),
        "barriers cannot be gathered in IR that marks wave operations in "
        "loops; run shader-gather-barriers before shader-mark-convergence");
    return PreservedAnalyses::all();
  }
  for (ShaderOp *Marker : findOps(F, ConvergenceMarkers))
    Marker->eraseFromParent();
  buildLoop(F, Barriers);
  reportError(M.getContext(), carryValues(F));
  return PreservedAnalyses::none();
}
