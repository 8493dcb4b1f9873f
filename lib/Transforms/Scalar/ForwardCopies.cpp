//===- ForwardCopies.cpp - Reads copied arrays in place -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads an array directly from its source if the shader copies it only to
/// index it.
///
/// It looks for local arrays with exactly one store to each element. The stored
/// values must be loads that differ in one operand only, by the same step from
/// each element to the next. A load that runs before its store is undefined, so
/// it may return the source's value.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/ForwardCopies.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include <numeric>

using namespace llvm;
using namespace shaderopt;

namespace {
struct Accesses {
  /// By element.
  SmallVector<StoreInst *, 0> Stores;
  SmallVector<LoadInst *, 4> Loads;
};

/// An operand that grows by the same step from one source to the next.
struct Progression {
  unsigned Operand;
  uint32_t Step;
};

/// Element `N` has taken `N % Length` inner steps and `N / Length` outer ones.
struct Pattern {
  Progression Inner;
  uint32_t Length;
  Progression Outer;
};

} // namespace

static bool addAccesses(Value &Pointer, Accesses &Found) {
  const std::optional<VariableElement> Element = matchVariableElement(&Pointer);
  if (!Element || !Element->Index)
    return false;
  const auto *Known = dyn_cast<ConstantInt>(Element->Index);
  for (User *U : Pointer.users()) {
    if (isa<GetElementPtrInst>(U) && isa<AllocaInst>(Pointer) &&
        addAccesses(*U, Found))
      continue;
    if (!isa<LoadInst, StoreInst>(U) || getLoadStoreType(U) != Element->Type ||
        getLoadStorePointerOperand(U) != &Pointer)
      return false;
    if (auto *Load = dyn_cast<LoadInst>(U))
      Found.Loads.push_back(Load);
    else if (!Known || Known->uge(Found.Stores.size()) ||
             std::exchange(Found.Stores[Known->getZExtValue()],
                           cast<StoreInst>(U)))
      return false;
  }
  return true;
}

/// Whether \p Source gives the same value wherever in the function it is
/// repeated.
static bool isRepeatable(const Value *Source) {
  const auto *Call = dyn_cast<CallInst>(Source);
  const OpCode Code = getOpCode(Source);
  if (Code != OpCode::InputLoad &&
      (Code != OpCode::BufferLoad ||
       getEffect(Code, *Call->getCalledFunction()) != Effect::Fetches))
    return false;
  return all_of(Call->args(), [](const Value *V) {
    return isa<Constant>(V) ||
           (isa<HandleOp>(V) && isa<Constant>(cast<HandleOp>(V)->getIndex()));
  });
}

static uint32_t getNumber(const Value *V) {
  return cast<ConstantInt>(V)->getZExtValue();
}

/// The step from \p First to \p Other, if they differ in one operand, which may
/// vary at run time.
static std::optional<Progression> findStep(const CallInst &First,
                                           const CallInst &Other) {
  std::optional<Progression> Found;
  for (const unsigned N : seq(First.arg_size())) {
    const Value *From = First.getArgOperand(N), *To = Other.getArgOperand(N);
    if (From == To)
      continue;
    const bool CanVary =
        isa<InputLoadOp>(First)
            ? N == InputLoadOp::RowArg || N == InputLoadOp::VertexArg
            : N == BufferLoadOp::OffsetArg &&
                  !cast<BufferLoadOp>(First).getStride();
    if (Found || !CanVary || !isa<ConstantInt>(From) || !isa<ConstantInt>(To) ||
        getNumber(To) < getNumber(From))
      return std::nullopt;
    Found = {N, getNumber(To) - getNumber(From)};
  }
  return Found;
}

/// Whether \p Source is what \p P makes of \p First for the element \p Index.
static bool follows(const CallInst &Source, const CallInst &First,
                    const Pattern &P, uint32_t Index) {
  return all_of(seq(First.arg_size()), [&](unsigned N) {
    const Value *From = First.getArgOperand(N), *To = Source.getArgOperand(N);
    const uint32_t Distance =
        (N == P.Inner.Operand ? Index % P.Length * P.Inner.Step : 0) +
        (N == P.Outer.Operand ? Index / P.Length * P.Outer.Step : 0);
    return Distance ? isa<ConstantInt>(To) &&
                          getNumber(To) == getNumber(From) + Distance
                    : From == To;
  });
}

static std::optional<Pattern> findPattern(ArrayRef<StoreInst *> Stores) {
  SmallVector<const CallInst *, 32> Sources;
  for (const StoreInst *Store : Stores) {
    if (!Store || !isRepeatable(Store->getValueOperand()))
      return std::nullopt;
    Sources.push_back(cast<CallInst>(Store->getValueOperand()));
    if (Sources.back()->getCalledOperand() != Sources[0]->getCalledOperand())
      return std::nullopt;
  }
  const CallInst &First = *Sources[0];
  const std::optional<Progression> Inner = findStep(First, *Sources[1]);
  if (!Inner)
    return std::nullopt;
  Pattern P = {*Inner, uint32_t(Sources.size()), {Inner->Operand, 0}};
  for (const auto [Index, Source] : enumerate(Sources)) {
    if (follows(*Source, First, P, Index))
      continue;
    const std::optional<Progression> Outer = findStep(First, *Source);
    if (!Outer || P.Outer.Step)
      return std::nullopt;
    P = {*Inner, uint32_t(Index), *Outer};
  }
  return P;
}

/// The quotient and the remainder. The index of a matrix's column or of an
/// inner array's element was mostly made of them.
static std::pair<Value *, Value *> divide(ShaderBuilder &B, Value *Index,
                                          uint32_t Length) {
  using namespace PatternMatch;
  Value *Product = Index, *Quotient = nullptr;
  uint64_t Remainder = 0;
  if (!match(Index, m_Add(m_Value(Product), m_ConstantInt(Remainder))))
    Product = Index;
  if (Remainder < Length &&
      match(Product, m_Mul(m_Value(Quotient), m_SpecificInt(Length))))
    return {Quotient, B.getIndex(Remainder)};
  Quotient = B.CreateUDiv(Index, B.getIndex(Length));
  return {Quotient, B.CreateURem(Index, B.getIndex(Length))};
}

static void replace(LoadInst &Load, Value *Index, const CallInst &First,
                    const Pattern &P) {
  ShaderBuilder B(&Load);
  auto *Call = cast<CallInst>(First.clone());
  const auto Advance = [&](unsigned Operand, Value *Count, uint32_t Step) {
    Call->setArgOperand(Operand,
                        B.CreateAdd(B.CreateMul(Count, B.getIndex(Step)),
                                    Call->getArgOperand(Operand)));
  };
  const auto [Outer, Inner] =
      P.Outer.Step ? divide(B, Index, P.Length)
                   : std::pair<Value *, Value *>(B.getIndex(0), Index);
  if (auto *Buffer = dyn_cast<BufferLoadOp>(Call)) {
    const uint32_t Stride = std::gcd(P.Inner.Step, P.Outer.Step);
    Call->setArgOperand(
        BufferLoadOp::BufferArg,
        B.Insert(cast<Instruction>(Buffer->getBuffer())->clone()));
    Call->setArgOperand(BufferLoadOp::IndexArg, B.getIndex(0));
    Call->setArgOperand(BufferLoadOp::StrideArg, B.getIndex(Stride));
    Advance(BufferLoadOp::IndexArg, Inner, P.Inner.Step / Stride);
    Advance(BufferLoadOp::IndexArg, Outer, P.Outer.Step / Stride);
  } else {
    Advance(P.Inner.Operand, Inner, P.Inner.Step);
    Advance(P.Outer.Operand, Outer, P.Outer.Step);
  }
  Load.replaceAllUsesWith(B.Insert(Call));
  Load.eraseFromParent();
}

/// The constant tables of a module, by their content.
using TableMap = SmallDenseMap<Constant *, GlobalVariable *>;

/// Replaces \p Array with a table, if all that is stored in it is constant.
static bool makeTable(AllocaInst &Array, ArrayRef<StoreInst *> Stores,
                      TableMap &Tables) {
  SmallVector<Constant *, 32> Elements;
  for (StoreInst *Store : Stores) {
    if (!Store || !isa<ConstantData, ConstantVector>(Store->getValueOperand()))
      return false;
    Elements.push_back(cast<Constant>(Store->getValueOperand()));
  }
  Constant *Content =
      ConstantArray::get(cast<ArrayType>(Array.getAllocatedType()), Elements);
  GlobalVariable *&Table = Tables[Content];
  if (!Table)
    Table = ShaderBuilder(&Array).createTable(Content, "table");
  for (StoreInst *Store : Stores)
    Store->eraseFromParent();
  Array.replaceAllUsesWith(Table);
  return true;
}

static bool forward(AllocaInst &Array, TableMap &Tables) {
  Type *T = Array.getAllocatedType();
  if (!T->isArrayTy() || T->getArrayNumElements() < 2 ||
      !Array.hasNUsesOrMore(T->getArrayNumElements()))
    return false;
  Accesses Found;
  Found.Stores.resize(T->getArrayNumElements());
  if (!addAccesses(Array, Found))
    return false;
  const std::optional<Pattern> P = findPattern(Found.Stores);
  if (!P)
    return makeTable(Array, Found.Stores, Tables);
  const auto &First = *cast<CallInst>(Found.Stores[0]->getValueOperand());
  for (LoadInst *Load : Found.Loads)
    replace(*Load, matchVariableElement(Load->getPointerOperand())->Index,
            First, *P);
  for (StoreInst *Store : Found.Stores)
    Store->eraseFromParent();
  return true;
}

PreservedAnalyses ForwardCopiesPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  // Such a source defines what an index past the end of the copy reads.
  if (!IF || IF->Promises.RobustAccess)
    return PreservedAnalyses::all();
  bool Changed = false;
  TableMap Tables;
  for (GlobalVariable &Table : make_early_inc_range(M.globals())) {
    if (!Table.isConstant() || !Table.hasLocalLinkage() ||
        Table.getAddressSpace() != PrivateSpace)
      continue;
    if (const auto [First, IsNew] =
            Tables.try_emplace(Table.getInitializer(), &Table);
        !IsNew) {
      Table.replaceAllUsesWith(First->second);
      Table.eraseFromParent();
      Changed = true;
    }
  }
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    const auto Arrays =
        map_to_vector(make_filter_range(F.getEntryBlock(), IsaPred<AllocaInst>),
                      [](Instruction &I) { return cast<AllocaInst>(&I); });
    // A copy of a copy can go once the first has gone.
    constexpr unsigned MaxRounds = 4;
    for (unsigned Round = 0;
         Round != MaxRounds &&
         count_if(Arrays,
                  [&](AllocaInst *Array) { return forward(*Array, Tables); });
         ++Round)
      Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
