//===- EmulateDemote.cpp - Discard without demote -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates `discard` on devices that cannot demote an invocation to a helper.
/// One backward walk finds the blocks that can reach an operation which needs
/// helper lanes.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/EmulateDemote.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Predication.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;

/// Whether other lanes can tell that a discarded one ran \p I.
static bool needsHelpers(const Instruction &I) {
  const OpCode Code = getOpCode(&I);
  if (is_contained({OpCode::None, OpCode::Discard, OpCode::True}, Code) ||
      isConvergenceMarker(Code))
    return false;
  return is_contained(
      {Effect::Derives, Effect::Converges, Effect::Synchronizes},
      getOpInfo(Code).Effect);
}

static bool writesMemory(const Instruction &I) {
  return is_contained({OpCode::BufferStore, OpCode::BufferAtomic,
                       OpCode::TexelStore, OpCode::TexelAtomic},
                      getOpCode(&I));
}

/// Turns a `discard` into `terminate` if no operation that needs helper lanes
/// can follow it.
static void terminateEarly(Function &F, ShaderBuilder &B) {
  df_iterator_default_set<BasicBlock *> Needing;
  for (BasicBlock &Block : F)
    if (any_of(Block, needsHelpers))
      for (BasicBlock *Before : inverse_depth_first_ext(&Block, Needing))
        (void)Before;

  SmallVector<Instruction *> Last;
  for (BasicBlock &Block : F) {
    if (any_of(successors(&Block),
               [&](BasicBlock *Next) { return Needing.count(Next); }))
      continue;
    Instruction *Earliest = nullptr;
    for (Instruction &I : reverse(Block)) {
      if (needsHelpers(I))
        break;
      if (isa<DiscardOp>(I))
        Earliest = &I;
    }
    if (Earliest)
      Last.push_back(Earliest);
  }
  for (Instruction *Discard : Last) {
    B.SetInsertPoint(Discard);
    B.createTerminate();
    changeToUnreachable(Discard);
  }
  if (!Last.empty())
    EliminateUnreachableBlocks(F);
}

static void guardWrite(Instruction &Write, Value *Flag, ShaderBuilder &B) {
  B.SetInsertPoint(&Write);
  runOnlyIf(B.CreateNot(B.CreateLoad(B.getInt1Ty(), Flag)), Write);
}

static void terminateIfDiscarded(Instruction &Return, Value *Flag,
                                 ShaderBuilder &B) {
  B.SetInsertPoint(&Return);
  Value *Discarded = B.CreateLoad(B.getInt1Ty(), Flag);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Discarded, Return.getIterator(),
                                             /*Unreachable=*/true));
  B.createTerminate();
}

/// Gives `is.helper` its value. \p Flag is null if nothing sets it.
static void replaceIsHelper(Instruction &Query, Value *Flag, Interface &IF,
                            ShaderBuilder &B) {
  B.SetInsertPoint(&Query);
  Value *Helper = B.createBuiltinLoad(IF, Builtin::HelperInvocation);
  if (Flag)
    Helper = B.CreateOr(Helper, B.CreateLoad(B.getInt1Ty(), Flag));
  Query.replaceAllUsesWith(Helper);
  Query.eraseFromParent();
}

static void emulateDemote(Function &F, Interface &IF) {
  ShaderBuilder B(*F.getParent());
  terminateEarly(F, B);

  SmallVector<Instruction *> Work;
  Value *Flag = nullptr;
  for (Instruction &I : instructions(F))
    if (isa<DiscardOp, IsHelperOp, ReturnInst>(I) || writesMemory(I))
      Work.push_back(&I);
  if (any_of(Work, IsaPred<DiscardOp>)) {
    B.SetInsertPoint(&F.getEntryBlock().front());
    Flag = B.CreateAlloca(B.getInt1Ty());
    B.SetInsertPoint(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    B.CreateStore(B.getFalse(), Flag);
  }

  // Go backwards, so that splitting blocks moves each instruction only once.
  for (Instruction *I : reverse(Work)) {
    if (isa<IsHelperOp>(I)) {
      replaceIsHelper(*I, Flag, IF, B);
    } else if (isa<DiscardOp>(I)) {
      B.SetInsertPoint(I);
      B.CreateStore(B.getTrue(), Flag);
      I->eraseFromParent();
    } else if (Flag && isa<ReturnInst>(I)) {
      terminateIfDiscarded(*I, Flag, B);
    } else if (Flag) {
      guardWrite(*I, Flag, B);
    }
  }
}

static bool usesDemote(const Function &F) {
  const OpCode Code = getOpCode(F);
  return (Code == OpCode::Discard || Code == OpCode::IsHelper) &&
         !F.use_empty();
}

PreservedAnalyses EmulateDemotePass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Pixel || none_of(M, usesDemote))
    return PreservedAnalyses::all();
  Function *Entry = M.getFunction(IF->EntryPoints.front().Name);
  if (!Entry || any_of(M, [](const Function &F) {
        return !F.isDeclaration() && !F.use_empty();
      })) {
    reportError(
        M.getContext(),
        "shader-emulate-demote needs calls inlined; run shader-inline first");
    return PreservedAnalyses::all();
  }
  emulateDemote(*Entry, *IF);
  return PreservedAnalyses::none();
}
