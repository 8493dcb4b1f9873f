//===- ZeroSharedMemory.cpp - Zeroes workgroup memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each invocation stores every so-manyth element of each variable, and then
/// all wait.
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

/// Leaves the builder after the loop that it makes.
static void fill(ShaderBuilder &B, GlobalVariable &Variable, Value *First,
                 unsigned Step) {
  Type *T = Variable.getValueType();
  Type *Element = T->isArrayTy() ? T->getArrayElementType() : T;
  Value *Count = B.getInt32(T->isArrayTy() ? T->getArrayNumElements() : 1);
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *Test = B.createBlock(), *Body = B.createBlock();
  Before->getTerminator()->setSuccessor(0, Test);
  B.SetInsertPoint(Test);
  PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2);
  B.CreateCondBr(B.CreateICmpULT(Index, Count), Body, After);
  B.SetInsertPoint(Body);
  B.CreateStore(Constant::getNullValue(Element),
                T->isArrayTy() ? B.CreateGEP(Element, &Variable, Index)
                               : &Variable);
  Index->addIncoming(First, Before);
  Index->addIncoming(B.CreateAdd(Index, B.getInt32(Step)), Body);
  B.CreateBr(Test);
  B.SetInsertPoint(After, After->begin());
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
    reportError(M.getContext(),
                "workgroup memory cannot be zeroed while specialization "
                "constants give its size or the workgroup's");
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
  Value *First = B.createBuiltinLoad(*IF, Builtin::LocalInvocationIndex);
  for (GlobalVariable &Variable : Shared)
    fill(B, Variable, First, X * Y * Z);
  B.createBarrier(Scope::Workgroup, Scope::Workgroup, WorkgroupMemory);
  return PreservedAnalyses::none();
}
