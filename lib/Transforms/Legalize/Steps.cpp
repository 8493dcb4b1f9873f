//===- Steps.cpp - The steps of legalization ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the helpers that the legalizing passes share.
///
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static PreservedAnalyses finishStep(Module &M, Expected<bool> Changed) {
  if (reportError(M.getContext(), Changed.takeError()) || *Changed)
    return PreservedAnalyses::none();
  return PreservedAnalyses::all();
}

PreservedAnalyses legalize::runStep(function_ref<Expected<bool>(Module &)> Step,
                                    Module &M) {
  return finishStep(M, Step(M));
}

PreservedAnalyses
legalize::runStep(function_ref<Expected<bool>(Module &, Interface &)> Step,
                  Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  return IF ? finishStep(M, Step(M, *IF)) : PreservedAnalyses::all();
}

SmallVector<Instruction *, 8>
legalize::findInstructions(Module &M, function_ref<bool(Instruction &)> Test) {
  SmallVector<Instruction *, 8> Found;
  for (Function &F : M)
    for (BasicBlock &BB : F)
      for (Instruction &I : BB)
        if (Test(I))
          Found.push_back(&I);
  return Found;
}

void legalize::replace(Instruction &Old, Value *New) {
  // Only in an unreachable block can a value be made of itself.
  if (!Old.use_empty())
    Old.replaceAllUsesWith(New == &Old ? PoisonValue::get(Old.getType()) : New);
  Old.eraseFromParent();
}

void legalize::eraseDeadCode(Module &M) {
  SmallVector<Instruction *, 8> Worklist =
      findInstructions(M, [](Instruction &I) {
        return I.isTerminator() || I.mayHaveSideEffects();
      });
  SmallPtrSet<const Instruction *, 32> Live(from_range, Worklist);
  while (!Worklist.empty())
    for (Value *Operand : Worklist.pop_back_val()->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); I && Live.insert(I).second)
        Worklist.push_back(I);

  SmallVector<Instruction *, 8> Dead =
      findInstructions(M, [&](Instruction &I) { return !Live.contains(&I); });
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead)
    I->eraseFromParent();
}

Type *legalize::getUniformScalarType(Type *T) {
  SmallVector<Type *, 8> Worklist = {T};
  SmallPtrSet<Type *, 8> Seen;
  Type *Scalar = nullptr;
  while (!Worklist.empty()) {
    T = Worklist.pop_back_val();
    if (!Seen.insert(T).second)
      continue;
    if (T->isAggregateType() || T->isVectorTy())
      append_range(Worklist, T->subtypes());
    else if (!isNumericType(T) || std::exchange(Scalar, T))
      return nullptr;
  }
  return Scalar;
}

bool legalize::isSharedMemory(const Value *Pointer) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  return Space == WorkgroupSpace || Space == TaskPayloadSpace;
}

Error legalize::makeUnsupportedError(const Instruction &I, const Type *T) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr)
    return atSourceOf(I, makeError(unsupported("unsupported call of '{0}'"),
                                   Callee->getName()));
  std::string TypeName;
  raw_string_ostream(TypeName) << *T;
  return atSourceOf(
      I, makeError(unsupported("unsupported instruction '{0}' on {1}"),
                   I.getOpcodeName(), TypeName));
}
