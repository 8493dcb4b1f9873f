//===- Splitter.cpp - Splits values into parts ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Walks a function in reverse post-order and replaces each value of an illegal
/// type with its parts. Phis get their operands at the end.
///
//===----------------------------------------------------------------------===//

#include "Splitter.h"
#include "Steps.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// The most parts that the values of a module may have together.
static constexpr uint64_t MaxTotalParts = 1 << 22;

static unsigned getNarrowWidth(const Type *T) {
  while (T && T->isAggregateType() && T->getNumContainedTypes() != 0)
    T = T->getContainedType(0);
  return T && (T->isIntOrIntVectorTy(8) || T->isIntOrIntVectorTy(16))
             ? T->getScalarSizeInBits()
             : 0;
}

static unsigned findNarrowWidths(const Module &M) {
  unsigned Widths = 0;
  for (const GlobalVariable &Global : M.globals())
    if (!Global.use_empty())
      Widths |= getNarrowWidth(Global.getValueType());
  for (const Function &F : M) {
    if (!F.isDeclaration() ||
        (!F.use_empty() && F.getIntrinsicID() == Intrinsic::not_intrinsic))
      for (const Type *T : F.getFunctionType()->subtypes())
        Widths |= getNarrowWidth(T);
    for (const Instruction &I : instructions(F)) {
      Widths |= getNarrowWidth(getVariableType(&I));
      if (const auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getFunctionType()->isVarArg())
        for (const Value *Argument : Call->args())
          Widths |= getNarrowWidth(Argument->getType());
    }
  }
  return Widths;
}

bool IntegerWidths::isLegal(unsigned Width) {
  if (Width != 8 && Width != 16)
    return Width == 1 || Width == 32 || Width == 64;
  if (!Narrow)
    Narrow = findNarrowWidths(M);
  return *Narrow & Width;
}

Splitter::Parts Splitter::getParts(Value *V) {
  auto Found = Known.find(V);
  if (Found == Known.end())
    return takeApart(V);
  // A long chain of insertions would otherwise keep each of its states.
  if (V->hasOneUse() && isa<InsertValueInst, InsertElementInst>(V) &&
      isa<InsertValueInst, InsertElementInst>(V->user_back()))
    return std::move(Found->second);
  Work += Found->second.size();
  return Found->second;
}

ArrayRef<Value *> Splitter::viewParts(Value *V) {
  if (!Known.contains(V))
    Known.try_emplace(V, takeApart(V));
  return Known[V];
}

void Splitter::setResult(Instruction &I, Value *V) { I.replaceAllUsesWith(V); }

bool Splitter::keep(Instruction &I, function_ref<Value *(Value *)> Join) {
  for (Use &U : I.operands())
    if (isSplit(U->getType()) && !isa<Constant>(U))
      U = Join(U);
  if (isSplit(I.getType())) {
    B.SetInsertPoint(I.getNextNode());
    setParts(I, takeApart(&I));
  }
  return true;
}

void Splitter::rewriteSelect(SelectInst &Select) {
  Parts Result = getParts(Select.getTrueValue());
  Parts Other = getParts(Select.getFalseValue());
  for (auto [True, False] : zip_equal(Result, Other))
    True = B.CreateSelect(Select.getCondition(), True, False);
  setParts(Select, std::move(Result));
}

Type *Splitter::findSplitType(Instruction &I) {
  if (isSplit(I.getType()))
    return I.getType();
  for (const Value *Operand : I.operands())
    if (isSplit(Operand->getType()))
      return Operand->getType();
  return nullptr;
}

/// Checks that \p I has only operands with parts, and not too many.
Error Splitter::check(Instruction &I) {
  SmallVector<Value *, 4> Values(I.operand_values());
  Values.push_back(&I);
  for (Value *V : Values) {
    if (!isSplit(V->getType()))
      continue;
    if (isa<Argument, ConstantExpr>(V) || V->getType()->isScalableTy())
      return makeUnsupportedError(I, V->getType());
    auto [Count, IsNew] = PartCounts.try_emplace(V->getType());
    if (IsNew) {
      SmallVector<Type *, 8> Types;
      if (!getPartTypes(V->getType(), Types))
        return atSourceOf(
            I,
            makeError(pastLimit("a value has more than the limit of {0} parts"),
                      MaxParts));
      Count->second = Types.size();
    }
    if (isa<PHINode>(I) || (isa<Constant>(V) && !isa<ExtractValueInst>(I)))
      Work += Count->second;
  }
  if (Work > MaxTotalParts)
    return atSourceOf(
        I, makeError(
               pastLimit("values have more than the limit of {0} parts in all"),
               MaxTotalParts));
  return Error::success();
}

void Splitter::beginPhi(PHINode &Phi) {
  SmallVector<Type *, 8> Types;
  getPartTypes(Phi.getType(), Types);
  Parts Result;
  for (Type *T : Types)
    Result.push_back(B.CreatePHI(T, Phi.getNumIncomingValues()));
  setParts(Phi, std::move(Result));
}

void Splitter::finishPhi(PHINode &Phi) {
  Parts Result = getParts(&Phi);
  for (auto [From, V] : zip_equal(Phi.blocks(), Phi.incoming_values())) {
    B.SetInsertPoint(From->getTerminator());
    for (auto [Part, Incoming] : zip_equal(Result, getParts(V)))
      cast<PHINode>(Part)->addIncoming(Incoming, From);
  }
}

Error Splitter::split(Function &F) {
  EliminateUnreachableBlocks(F);
  SmallVector<Instruction *, 16> Order;
  for (BasicBlock *BB : ReversePostOrderTraversal(&F))
    for (Instruction &I : *BB)
      if (findSplitType(I))
        Order.push_back(&I);

  for (Instruction *I : Order) {
    if (Error E = check(*I))
      return E;
    B.SetInsertPoint(I);
    B.setFastMathFlags(isa<FPMathOperator>(I) ? I->getFastMathFlags()
                                              : FastMathFlags());
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      beginPhi(*Phi);
    } else if (isa<FreezeInst>(I)) {
      Parts Result = getParts(I->getOperand(0));
      for (Value *&Part : Result)
        Part = B.CreateFreeze(Part);
      setParts(*I, std::move(Result));
    } else if (!rewrite(*I)) {
      return makeUnsupportedError(*I, findSplitType(*I));
    }
  }
  for (Instruction *I : Order)
    if (auto *Phi = dyn_cast<PHINode>(I))
      finishPhi(*Phi);
  return Error::success();
}

Expected<bool> Splitter::run() {
  bool Changed = false;
  for (Function &F : M) {
    if (none_of(instructions(F),
                [&](Instruction &I) { return findSplitType(I); }))
      continue;
    if (Error E = split(F))
      return E;
    Changed = true;
  }
  if (Changed)
    eraseDeadCode(M);
  return Changed;
}
