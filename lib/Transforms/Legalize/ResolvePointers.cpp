//===- ResolvePointers.cpp - Traces accesses to variables -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes each `phi`, `select` and comparison of pointers. It describes such a
/// pointer by its variable and a byte offset, and recreates the pointer at each
/// use.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/ResolvePointers.h"
#include "Choices.h"
#include "Steps.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static bool isPointerChoice(const Instruction &I) {
  return I.getType()->isPointerTy() && isa<PHINode, SelectInst, FreezeInst>(I);
}

static bool isPointerComparison(const Instruction &I) {
  return isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy();
}

/// The pointers that are derived from a `phi`, `select` or `freeze`.
static SmallPtrSet<const Value *, 16> findChosenPointers(Module &M) {
  SmallVector<Instruction *, 8> Worklist = findInstructions(M, isPointerChoice);
  SmallPtrSet<const Value *, 16> Chosen(from_range, Worklist);
  while (!Worklist.empty())
    for (User *U : Worklist.pop_back_val()->users())
      if (isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst>(U) &&
          Chosen.insert(U).second)
        Worklist.push_back(cast<Instruction>(U));
  return Chosen;
}

namespace {

class PointerResolver {
public:
  PointerResolver(Module &M, ArrayRef<Value *> Roots)
      : M(M), Pointers("shader-resolve-pointers", Roots) {}

  Error findOrigins();
  Error resolveComparison(ICmpInst &Compare);
  Error resolveAccess(Use &U);

private:
  Module &M;
  Choices Pointers;
  SmallVector<Value *, 4> Variables;
  Choices::Mirror Offsets;
};

} // namespace

Error PointerResolver::findOrigins() {
  IntegerType *OffsetType = Type::getInt32Ty(M.getContext());
  DenseMap<Value *, unsigned> Known;
  SmallVector<unsigned, 8> Numbers;
  SmallVector<Value *, 8> LeafOffsets;
  for (Value *Leaf : Pointers.getLeaves()) {
    APInt Offset(OffsetType->getBitWidth(), 0);
    Value *Variable = Leaf->stripAndAccumulateConstantOffsets(
        M.getDataLayout(), Offset, /*AllowNonInbounds=*/true);
    if (!getVariableType(Variable))
      return atSourceOf(
          *Leaf, makeError("a pointer does not come from a variable; it must "
                           "be derived from an alloca or a global"));
    auto [Number, IsNew] = Known.try_emplace(Variable, Variables.size());
    if (IsNew)
      Variables.push_back(Variable);
    Numbers.push_back(Number->second);
    LeafOffsets.push_back(ConstantInt::get(OffsetType, Offset));
  }
  Offsets = Pointers.mirror(OffsetType, LeafOffsets, /*AddOffsets=*/true);
  return Pointers.findOrigins(Numbers, "variable");
}

/// Pointers into different variables differ, and are in some fixed order.
Error PointerResolver::resolveComparison(ICmpInst &Compare) {
  Value *X = Compare.getOperand(0);
  Value *Y = Compare.getOperand(1);
  if (Pointers.getOrigins(X).empty() || Pointers.getOrigins(Y).empty())
    return makeUnsupportedError(Compare, X->getType());
  ShaderBuilder B(&Compare);
  CmpInst::Predicate Predicate = Compare.getSignedPredicate();
  Value *XVariable = Pointers.getSelector(X);
  Value *YVariable = Pointers.getSelector(Y);
  Value *IsSame = B.CreateICmpEQ(XVariable, YVariable);
  Value *ByOffset = B.CreateICmp(Predicate, Offsets[X], Offsets[Y]);
  Value *ByVariable = B.CreateICmp(Predicate, XVariable, YVariable);
  replace(Compare, B.CreateSelect(IsSame, ByOffset, ByVariable));
  return Error::success();
}

Error PointerResolver::resolveAccess(Use &U) {
  auto Make = [&](ShaderBuilder &B, unsigned Number, Value *) {
    Value *Pointer = B.CreatePtrAdd(Variables[Number], Offsets[U.get()]);
    return B.CreateAddrSpaceCast(Pointer, U->getType());
  };
  SmallVector<Instruction *, 4> Copies;
  return Pointers.resolve(U, Make, Copies);
}

/// Undoes `reg2mem` for pointers, which no variable of a target can hold.
static bool promoteStoredPointers(Function &F) {
  SmallVector<AllocaInst *, 4> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && Alloca->getAllocatedType()->isPointerTy() &&
        isAllocaPromotable(Alloca))
      Variables.push_back(Alloca);
  if (Variables.empty())
    return false;
  DominatorTree DT(F);
  PromoteMemToReg(Variables, DT);
  return true;
}

Expected<bool> legalize::resolvePointers(Module &M) {
  bool Promoted = false;
  for (Function &F : M)
    Promoted |= !F.isDeclaration() && promoteStoredPointers(F);
  SmallPtrSet<const Value *, 16> Chosen = findChosenPointers(M);
  auto IsChosen = [&](const Value *V) { return Chosen.contains(V); };
  SmallVector<Instruction *, 8> Users =
      findInstructions(M, [&](Instruction &I) {
        return isPointerComparison(I) || (!Chosen.empty() && !IsChosen(&I) &&
                                          any_of(I.operands(), IsChosen));
      });
  if (Chosen.empty() && Users.empty())
    return Promoted;

  SmallVector<Value *, 8> Roots;
  for (Instruction *User : Users) {
    if (!isa<ICmpInst>(User) && count_if(User->operands(), IsChosen) > 1)
      return makeUnsupportedError(*User, User->getOperand(0)->getType());
    for (Value *Operand : User->operands())
      if (isa<ICmpInst>(User) || IsChosen(Operand))
        Roots.push_back(Operand);
  }
  PointerResolver Resolver(M, Roots);
  if (Error E = Resolver.findOrigins())
    return E;
  for (Instruction *User : reverse(Users)) {
    auto *Compare = dyn_cast<ICmpInst>(User);
    if (Error E = Compare ? Resolver.resolveComparison(*Compare)
                          : Resolver.resolveAccess(
                                *find_if(User->operands(), IsChosen)))
      return E;
  }
  eraseDeadCode(M);
  return true;
}

PreservedAnalyses ResolvePointersPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep(resolvePointers, M);
}
