//===- DropResidency.cpp - Accesses without a status ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the residency status from texture accesses that do not need it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/DropResidency.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace shaderopt;

static bool isStatus(const User *Part) {
  return cast<ExtractValueInst>(Part)->getIndices()[0] == 1;
}

static void dropStatus(CallInst &Access) {
  ShaderBuilder B(&Access);
  const SmallVector<Value *, 12> Operands(Access.args());
  Value *Plain =
      B.createOp(getOpCode(&Access), withoutStatus(Access.getType()), Operands);
  while (!Access.use_empty()) {
    Instruction *Part = Access.user_back();
    Part->replaceAllUsesWith(isStatus(Part) ? B.getIndex(0) : Plain);
    Part->eraseFromParent();
  }
  Access.eraseFromParent();
}

static bool eraseDeadCode(Module &M) {
  SmallVector<WeakTrackingVH, 0> Dead;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.use_empty())
        Dead.emplace_back(&I);
  return RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
}

PreservedAnalyses DropResidencyPass::run(Module &M, ModuleAnalysisManager &) {
  // A test that only dead code reads must not keep its status at -O0.
  const bool Erased =
      !findOps(M, OpCode::IsResident).empty() && eraseDeadCode(M);
  SmallVector<CallInst *, 0> Accesses;
  for (Function &F : M)
    if (F.getReturnType()->isStructTy() && getOpCode(F) != OpCode::None)
      for (User *U : F.users())
        if (all_of(U->users(), IsaPred<ExtractValueInst>))
          Accesses.push_back(cast<CallInst>(U));
  if (!Erased && Accesses.empty() && Env.has(Feature::Sparse))
    return PreservedAnalyses::all();
  if (!Env.has(Feature::Sparse))
    for (ShaderOp *Test : findOps(M, OpCode::IsResident)) {
      Test->replaceAllUsesWith(ConstantInt::getTrue(M.getContext()));
      Test->eraseFromParent();
    }
  for (CallInst *Access : Accesses)
    if (!Env.has(Feature::Sparse) || none_of(Access->users(), [](User *Part) {
          return isStatus(Part) && !Part->use_empty();
        }))
      dropStatus(*Access);
  return PreservedAnalyses::none();
}
