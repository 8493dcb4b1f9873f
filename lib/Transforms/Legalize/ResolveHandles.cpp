//===- ResolveHandles.cpp - Traces accesses to resources ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes each `phi` and `select` of resource handles. It describes such a
/// handle by its resource and an array index, and recreates the handle at each
/// use.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/ResolveHandles.h"
#include "Choices.h"
#include "Steps.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static bool isChosenHandle(const Value *V) {
  return isHandle(V->getType()) && !isa<CallInst>(V);
}

static bool takesChosenHandle(const Instruction &I) {
  return isa<CallInst>(I) && any_of(I.operands(), isChosenHandle);
}

/// For an operation that creates a handle, the position of its only run-time
/// operand: an index or an address.
static std::optional<unsigned> getIndexOperand(const Value *Handle) {
  switch (getOpCode(Handle)) {
  case OpCode::Handle:
    return 1;
  case OpCode::Query:
  case OpCode::HitObject:
    return 2;
  case OpCode::BufferAt:
  case OpCode::SceneAt:
    return 0;
  default:
    return std::nullopt;
  }
}

namespace {

class HandleResolver {
public:
  explicit HandleResolver(ArrayRef<Value *> Roots)
      : Handles("shader-resolve-handles", Roots) {}
  Error run(ArrayRef<Instruction *> Users);

private:
  /// Handles that differ in their index alone.
  struct Origin {
    CallInst *Model;
    bool IsNonUniform = false;
    /// False if all have the same constant index.
    bool IndexVaries = false;
  };

  Error findOrigins();
  Constant *findOnlyIndex(const Origin &O, Value *Chosen) const;
  Value *makeHandle(ShaderBuilder &B, const Origin &O, Value *Chosen,
                    Value *IsChosen);

  Choices Handles;
  SmallVector<Origin, 4> Origins;
  DenseMap<const Value *, unsigned> LeafOrigins;
  Choices::Mirror Indices, Addresses;
  /// The indices that the source gave, and whose uniformity it stated.
  SmallPtrSet<const Value *, 8> SourceIndices;
};

} // namespace

Error HandleResolver::findOrigins() {
  DenseMap<std::tuple<Value *, Value *, Value *>, unsigned> Known;
  SmallVector<unsigned, 8> Numbers;
  SmallVector<Value *, 8> Narrow, Wide;
  for (Value *Leaf : Handles.getLeaves()) {
    std::optional<unsigned> Position = getIndexOperand(Leaf);
    if (!Position)
      return atSourceOf(
          *Leaf, makeError("a handle does not come from a resource; it must "
                           "come from an operation such as llvm.shader.handle, "
                           "directly or through phi and select"));
    auto *Call = cast<CallInst>(Leaf);
    auto *Handle = dyn_cast<HandleOp>(Call);
    auto GetImmediate = [&](unsigned I) {
      return I == *Position || I >= Call->arg_size() ? nullptr
                                                     : Call->getArgOperand(I);
    };
    auto [Number, IsNew] = Known.try_emplace(
        {Call->getCalledOperand(), GetImmediate(0), GetImmediate(1)},
        Origins.size());
    if (IsNew)
      Origins.push_back({Call});
    Numbers.push_back(Number->second);
    LeafOrigins[Leaf] = Number->second;

    Value *Index = Call->getArgOperand(*Position);
    Origin &O = Origins[Number->second];
    O.IsNonUniform |= Handle && Handle->getNonUniform();
    O.IndexVaries |=
        !isa<Constant>(Index) || Index != O.Model->getArgOperand(*Position);
    SourceIndices.insert(Index);
    IRBuilder<> B(Call);
    bool IsWide = Index->getType()->isIntegerTy(64);
    Narrow.push_back(IsWide ? B.getInt32(0) : Index);
    Wide.push_back(IsWide ? Index : B.getInt64(0));
  }
  if (!Numbers.empty()) {
    Indices = Handles.mirror(Narrow[0]->getType(), Narrow);
    Addresses = Handles.mirror(Wide[0]->getType(), Wide);
  }
  return Handles.findOrigins(Numbers, "resource");
}

/// Returns the constant index that all handles of \p O which reach \p Chosen
/// share, if a short search finds one.
Constant *HandleResolver::findOnlyIndex(const Origin &O, Value *Chosen) const {
  constexpr unsigned MaxSearched = 32;
  Constant *Only = nullptr;
  SmallSetVector<Value *, 8> Seen;
  Seen.insert(Chosen);
  for (unsigned Next = 0; Next != Seen.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Seen[Next]);
    if (!I)
      continue;
    if (Seen.size() + I->getNumOperands() > MaxSearched)
      return nullptr;
    if (isChosenHandle(I)) {
      Seen.insert_range(make_filter_range(I->operand_values(), [&](Value *V) {
        return V->getType() == I->getType();
      }));
    } else if (&Origins[LeafOrigins.lookup(I)] == &O) {
      auto *Index = dyn_cast<Constant>(I->getOperand(*getIndexOperand(I)));
      if (!Index || (Only && Only != Index))
        return nullptr;
      Only = Index;
    }
  }
  return Only;
}

Value *HandleResolver::makeHandle(ShaderBuilder &B, const Origin &O,
                                  Value *Chosen, Value *IsChosen) {
  unsigned Position = *getIndexOperand(O.Model);
  Value *Index = O.Model->getArgOperand(Position);
  if (Constant *Only = O.IndexVaries ? findOnlyIndex(O, Chosen) : nullptr) {
    Index = Only;
  } else if (O.IndexVaries) {
    Index = (Index->getType()->isIntegerTy(64) ? Addresses : Indices)[Chosen];
    if (IsChosen)
      Index = B.CreateSelect(IsChosen, Index, B.getInt32(0));
  }
  if (auto *Handle = dyn_cast<HandleOp>(O.Model))
    return B.createHandle(
        Handle->getType(), Handle->getResource(), Index,
        !isa<Constant>(Index) &&
            (O.IsNonUniform || !SourceIndices.contains(Index)));
  Instruction *Copy = O.Model->clone();
  Copy->setOperand(Position, Index);
  return B.Insert(Copy);
}

Error HandleResolver::run(ArrayRef<Instruction *> Users) {
  if (Error E = findOrigins())
    return E;
  SmallVector<Instruction *, 8> Worklist(Users);
  while (!Worklist.empty()) {
    Instruction *User = Worklist.pop_back_val();
    Use *U = find_if(User->operands(), isChosenHandle);
    if (U == User->op_end())
      continue;
    auto Make = [&](ShaderBuilder &B, unsigned Number, Value *IsChosen) {
      return makeHandle(B, Origins[Number], U->get(), IsChosen);
    };
    if (Error E = Handles.resolve(*U, Make, Worklist))
      return E;
  }
  return Error::success();
}

static Error resolveOperands(ArrayRef<Instruction *> Users) {
  SmallVector<Value *, 8> Roots;
  for (Instruction *User : Users)
    copy_if(User->operands(), std::back_inserter(Roots), isChosenHandle);
  return HandleResolver(Roots).run(Users);
}

static Error resolveCounters(Module &M, const Interface &IF) {
  auto IsCounter = [](Instruction &I) { return isa<CounterOp>(I); };
  if (Error E = resolveOperands(findInstructions(M, IsCounter)))
    return E;
  for (Instruction *I : findInstructions(M, IsCounter)) {
    auto *Owner = dyn_cast<HandleOp>(cast<CounterOp>(I)->getOwner());
    if (!Owner || Owner->getResource() >= IF.Resources.size() ||
        IF.Resources[Owner->getResource()].Counter == Unassigned)
      return atSourceOf(*I,
                        makeError("llvm.shader.counter needs a resource that "
                                  "has a counter, but its operand has none"));
    ShaderBuilder B(I);
    replace(*I, B.createResourceHandle(
                    IF, IF.Resources[Owner->getResource()].Counter,
                    Owner->getIndex(), Owner->getNonUniform()));
  }
  return Error::success();
}

Expected<bool> legalize::resolveHandles(Module &M, Interface &IF) {
  bool HasCounter = false;
  bool HasChoice = false;
  for (Function &F : M) {
    ArrayRef<Type *> Parameters = F.getFunctionType()->params();
    if (F.use_empty() || Parameters.empty() || !Parameters[0]->isTargetExtTy())
      continue;
    HasCounter |= isHandle(F.getReturnType());
    HasChoice |= any_of(F.users(), [](const User *U) {
      return isa<CallInst>(U) && takesChosenHandle(*cast<CallInst>(U));
    });
  }
  if (HasCounter)
    if (Error E = resolveCounters(M, IF))
      return E;
  if (HasChoice)
    if (Error E = resolveOperands(findInstructions(M, takesChosenHandle)))
      return E;
  if (!HasCounter && !HasChoice)
    return false;
  eraseDeadCode(M);
  return true;
}

PreservedAnalyses ResolveHandlesPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  return runStep(resolveHandles, M, AM);
}
