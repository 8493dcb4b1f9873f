//===- MarkConvergence.cpp - Marks wave operations ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Records which loop each wave operation belongs to, so that later passes
/// cannot change which lanes run it together. It puts a marker after the last
/// convergent instruction of each block, and one in the header of each loop
/// around that block.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/ControlFlow/MarkConvergence.h"
#include "Irreducible.h"
#include "Markers.h"
#include "shaderopt/Analysis/StructuredCFG.h"
#include "shaderopt/IR/Convergence.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::controlflow;

static bool isSubgroupBarrier(const User *U) {
  const auto *Barrier = dyn_cast<BarrierOp>(U);
  return Barrier && Barrier->getExecution() == Scope::Subgroup;
}

/// The computed index of the handle \p V, if all lanes must agree on it.
static const Instruction *getUniformIndex(const Value *V) {
  const auto *Handle = dyn_cast<HandleOp>(V);
  return Handle && !Handle->getNonUniform()
             ? dyn_cast<Instruction>(Handle->getIndex())
             : nullptr;
}

/// Whether any instruction of \p M could need a marker. Most shaders have none.
static bool mayNeedMarkers(const Module &M) {
  return any_of(M, [](const Function &F) {
    if (F.use_empty() || !F.isIntrinsic())
      return F.hasFnAttribute(PinnedAttribute);
    if (F.getReturnType()->isTargetExtTy())
      return any_of(F.users(), getUniformIndex);
    if (!F.isConvergent())
      return false;
    const OpCode Code = getOpCode(F);
    return isWaveOp(Code, F) ||
           (Code == OpCode::Barrier && any_of(F.users(), isSubgroupBarrier));
  });
}

static bool mayHaveCycle(const Function &F) {
  BitVector Seen(F.getMaxBlockNumber());
  return any_of(F, [&](const BasicBlock &Block) {
    Seen.set(Block.getNumber());
    return any_of(successors(&Block),
                  [&](const BasicBlock *To) { return Seen[To->getNumber()]; });
  });
}

/// Ids differ throughout \p M, so that inlining mixes up no two markers.
static unsigned findFreeId(Module &M) {
  uint64_t Largest = 0;
  for (const CallInst *Call : findOps(M, ConvergenceMarkers))
    Largest = std::max(
        Largest, cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue());
  return Largest + 1;
}

namespace {

class Marker {
public:
  explicit Marker(Function &F) : F(F), B(*F.getParent()) {}

  Error run();

private:
  Error findLoops();
  void readLoopsFromOrder();
  Instruction *findPlace(BasicBlock &Block) const;
  unsigned markLoopsAround(const BasicBlock &Block);

  Function &F;
  ShaderBuilder B;
  LoopInfo Loops;
  /// The innermost loop that each block belongs to, and the loop around each
  /// loop.
  DenseMap<const BasicBlock *, const Loop *> Innermost;
  DenseMap<const Loop *, const Loop *> Outer;
  /// The id of each loop's marker. Null stands for the function.
  DenseMap<const Loop *, unsigned> Ids;
  unsigned NextId = 0;
};

} // namespace

/// Finds the loops from the order of the blocks: a structured loop spans those
/// from its header to its only latch.
void Marker::readLoopsFromOrder() {
  const Loop *Open = nullptr;
  for (const BasicBlock &Block : F) {
    if (Loops.isLoopHeader(&Block)) {
      const Loop *Started = Loops.getLoopFor(&Block);
      Outer[Started] = std::exchange(Open, Started);
    }
    Innermost[&Block] = Open;
    if (Open && is_contained(successors(&Block), Open->getHeader()))
      Open = Outer[Open];
  }
}

Error Marker::findLoops() {
  Loops.analyze(DominatorTree(F));
  if (F.hasFnAttribute(PinnedAttribute) &&
      !errorToBool(StructuredCFG::compute(F).takeError())) {
    readLoopsFromOrder();
    return Error::success();
  }

  // A cycle with several entries has no iterations until it gets a header.
  const auto IsIrreducible = [&] {
    ReversePostOrderTraversal<const Function *> Order(&F);
    return containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
  };
  while (IsIrreducible()) {
    EliminateUnreachableBlocks(F);
    if (Error E = makeReducible(F))
      return E;
    Loops.releaseMemory();
    Loops.analyze(DominatorTree(F));
  }
  for (const BasicBlock &Block : F)
    if (const Loop *L = Loops.getLoopFor(&Block)) {
      Innermost[&Block] = L;
      Outer[L] = L->getParentLoop();
    }
  return Error::success();
}

/// Whether the result of \p I depends on which lanes run it together. \p
/// Repeats says whether an instruction is in a loop.
static bool dependsOnLanes(const Instruction &I,
                           function_ref<bool(const Instruction &)> Repeats) {
  if (const auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional() && isa<TrueOp>(Branch->getCondition());
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee)
    return false;
  if (!Callee->isDeclaration())
    return Callee->isConvergent();
  const auto ChangesInLoop = [&](const Value *Argument) {
    const Instruction *Index = getUniformIndex(Argument);
    return Index && Repeats(*Index) && Repeats(I);
  };
  return isWaveOp(getOpCode(*Callee), *Callee) || isSubgroupBarrier(Call) ||
         any_of(Call->args(), ChangesInLoop);
}

/// The instruction before which \p Block needs a marker, or null.
Instruction *Marker::findPlace(BasicBlock &Block) const {
  const auto Repeats = [&](const Instruction &I) {
    return Innermost.lookup(I.getParent()) != nullptr;
  };
  for (Instruction &I : reverse(Block)) {
    if (isa<ConvergencePointOp>(I))
      return nullptr;
    if (dependsOnLanes(I, Repeats))
      return I.isTerminator() ? &I : I.getNextNode();
  }
  const bool OnlyOrderHoldsIt =
      Innermost.lookup(&Block) != Loops.getLoopFor(&Block);
  return OnlyOrderHoldsIt && !Block.front().isTerminator() &&
                 !isa<UnreachableInst>(Block.back())
             ? Block.getTerminator()
             : nullptr;
}

/// Returns the id of the marker of the innermost loop, or of the function.
unsigned Marker::markLoopsAround(const BasicBlock &Block) {
  SmallVector<const Loop *, 4> Unmarked;
  const Loop *Around = Innermost.lookup(&Block);
  for (; !Ids.contains(Around); Around = Outer.lookup(Around))
    Unmarked.push_back(Around);
  unsigned Owner = Ids[Around];
  for (const Loop *L : reverse(Unmarked)) {
    B.SetInsertPoint(L->getHeader()->getFirstInsertionPt());
    B.createConvergenceLoop(NextId, Owner);
    Owner = Ids[L] = NextId++;
  }
  return Owner;
}

static void foldTrueOps(Function &F) {
  const SmallVector<ShaderOp *, 16> Calls = findOps(F, {OpCode::True});
  if (Calls.empty())
    return;
  SmallSetVector<BasicBlock *, 4> Guarded;
  for (Instruction *Call : Calls) {
    for (User *U : Call->users())
      if (auto *Branch = dyn_cast<BranchInst>(U))
        Guarded.insert(Branch->getParent());
    Call->replaceAllUsesWith(ConstantInt::getTrue(F.getContext()));
    Call->eraseFromParent();
  }
  for (BasicBlock *Block : Guarded)
    ConstantFoldTerminator(Block);
  EliminateUnreachableBlocks(F);

  // A front end splits a block for each branch on `true`. When the pieces are
  // joined again, a marker that follows another says nothing new.
  for (BasicBlock &Block : make_early_inc_range(F)) {
    BasicBlock *Before = Block.getSinglePredecessor();
    if (!Before || !Before->getSingleSuccessor() ||
        !isa_and_present<ConvergencePointOp>(Before->back().getPrevNode()))
      continue;
    if (isa<ConvergencePointOp>(Block.front()))
      Block.front().eraseFromParent();
    MergeBlockIntoPredecessor(&Block);
  }
}

Error Marker::run() {
  const auto MayNeedMarker = [](const Instruction &I) {
    return dependsOnLanes(I, [](const Instruction &) { return true; });
  };
  if (mayHaveCycle(F) && (F.hasFnAttribute(PinnedAttribute) ||
                          any_of(instructions(F), MayNeedMarker))) {
    if (Error E = findLoops())
      return E;
    for (BasicBlock &Block : F) {
      Instruction *Place = findPlace(Block);
      if (!Place)
        continue;
      if (Ids.empty()) {
        NextId = findFreeId(*F.getParent());
        B.SetInsertPoint(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        B.createConvergenceEntry(Ids[nullptr] = NextId++);
      }
      const unsigned Owner = markLoopsAround(Block);
      B.SetInsertPoint(Place);
      B.createConvergencePoint(NextId++, Owner);
    }
  }
  F.removeFnAttr(PinnedAttribute);
  foldTrueOps(F);
  return Error::success();
}

Error controlflow::markConvergence(Function &F) { return Marker(F).run(); }

PreservedAnalyses MarkConvergencePass::run(Module &M, ModuleAnalysisManager &) {
  if (!mayNeedMarkers(M))
    return PreservedAnalyses::all();
  for (Function &F : M)
    if (!F.isDeclaration() && reportError(M.getContext(), markConvergence(F)))
      break;
  return PreservedAnalyses::none();
}
