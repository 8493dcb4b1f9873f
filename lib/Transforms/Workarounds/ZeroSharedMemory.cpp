//===- ZeroSharedMemory.cpp - Zeroes workgroup memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Fills workgroup memory with zeros at the start of a shader. The invocations
/// share the elements of each variable among them, and then wait at a barrier.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/ZeroSharedMemory.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Predication.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// Builds a loop that calls \p Body with each multiple of \p Step below \p End,
/// and leaves the builder after it.
static void createLoop(ShaderBuilder &B, unsigned End, unsigned Step,
                       function_ref<void(Value *)> Body) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *Loop = B.createBlock();
  Loop->moveBefore(After);
  Before->getTerminator()->setSuccessor(0, Loop);
  B.SetInsertPoint(Loop);
  PHINode *Counter = B.CreatePHI(B.getInt32Ty(), 2);
  Body(Counter);
  Value *Next = B.CreateAdd(Counter, B.getInt32(Step));
  Counter->addIncoming(B.getIndex(0), Before);
  Counter->addIncoming(Next, Loop);
  B.CreateCondBr(B.CreateICmpULT(Next, B.getInt32(End)), Loop, After);
  B.SetInsertPoint(After, After->begin());
}

/// In each round, every invocation clears one element. The number of rounds is
/// a constant, so that a driver can unroll them.
static void fill(ShaderBuilder &B, GlobalVariable &Variable, Value *Invocation,
                 unsigned GroupSize) {
  Type *T = Variable.getValueType();
  Type *Element = T->isArrayTy() ? T->getArrayElementType() : T;
  const auto Clear = [&](Value *First) {
    Value *Place = T->isArrayTy() ? B.CreateGEP(Element, &Variable,
                                                B.CreateAdd(Invocation, First))
                                  : &Variable;
    return B.CreateStore(Constant::getNullValue(Element), Place);
  };
  const unsigned Count = T->isArrayTy() ? T->getArrayNumElements() : 1;
  const unsigned Whole = alignDown(Count, GroupSize);
  if (Whole > GroupSize)
    createLoop(B, Whole, GroupSize, Clear);
  else if (Whole)
    Clear(B.getIndex(0));
  if (Whole == Count)
    return;
  Instruction *Next = &*B.GetInsertPoint();
  Value *HasElement = B.CreateICmpULT(Invocation, B.getInt32(Count - Whole));
  runOnlyIf(HasElement, *Clear(B.getInt32(Whole)));
  B.SetInsertPoint(Next);
}

PreservedAnalyses ZeroSharedMemoryPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  auto Shared = make_filter_range(M.globals(), [](const GlobalVariable &V) {
    return V.getAddressSpace() == WorkgroupSpace && !V.use_empty();
  });
  if (!IF || !hasWorkgroup(IF->Stage) || Shared.empty())
    return PreservedAnalyses::all();
  if (!IF->SpecializedArrays.empty() ||
      any_of(IF->Modes.WorkgroupSizeConstants,
             [](unsigned C) { return C != Unassigned; })) {
    reportError(
        M.getContext(),
        "workgroup memory cannot be zeroed while specialization constants give "
        "its size or the workgroup's; give --freeze-spec-constants");
    return PreservedAnalyses::all();
  }
  BasicBlock &Entry =
      M.getFunction(IF->EntryPoints.front().Name)->getEntryBlock();
  auto Start = Entry.begin();
  while (isa<AllocaInst, ConvergenceEntryOp>(*Start))
    ++Start;
  // Variables must stay in the entry block.
  for (Instruction &I : make_early_inc_range(make_range(Start, Entry.end())))
    if (isa<AllocaInst>(I))
      I.moveBefore(Start);
  ShaderBuilder B(&*Start);
  const auto [X, Y, Z] = IF->Modes.WorkgroupSize;
  Value *Invocation = B.createBuiltinLoad(*IF, Builtin::LocalInvocationIndex);
  for (GlobalVariable &Variable : Shared)
    fill(B, Variable, Invocation, X * Y * Z);
  B.createBarrier(Scope::Workgroup, Scope::Workgroup, WorkgroupMemory);
  return PreservedAnalyses::none();
}
