//===- SplitAggregates.cpp - Splits arrays and structs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces array and struct values with their members. The parts of an
/// aggregate, as Splitter.h calls them, are the scalars, vectors and matrices
/// in it, in order.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/SplitAggregates.h"
#include "Splitter.h"
#include "Steps.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static unsigned getNumMembers(const Type *T) {
  return std::min<uint64_t>(T->isArrayTy() ? T->getArrayNumElements()
                                           : T->getStructNumElements(),
                            MaxParts + 1);
}

namespace {

class AggregateSplitter final : public Splitter {
public:
  using Splitter::Splitter;

private:
  /// Where a member's parts are. `Rest` goes on into a matrix.
  struct Member {
    unsigned First, Count;
    ArrayRef<unsigned> Rest;
  };

  bool isSplit(Type *T) override {
    return T->isAggregateType() && !isMatrixType(T);
  }
  bool getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) override;
  Parts takeApart(Value *V) override;
  bool rewrite(Instruction &I) override;

  unsigned countParts(Type *T);
  Member findMember(Type *T, ArrayRef<unsigned> Indices);
  void rewriteExtract(ExtractValueInst &Extract);
  void rewriteInsert(InsertValueInst &Insert);

  DenseMap<Type *, unsigned> Counts;
};

} // namespace

bool AggregateSplitter::getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) {
  SmallVector<Type *, 8> Worklist = {T};
  for (unsigned Visited = 0; !Worklist.empty(); ++Visited) {
    if (Visited + Worklist.size() > MaxParts)
      return false;
    T = Worklist.pop_back_val();
    if (!isSplit(T))
      Types.push_back(T);
    else
      for (unsigned I = getNumMembers(T); I-- != 0;)
        Worklist.push_back(ExtractValueInst::getIndexedType(T, I));
  }
  return true;
}

Splitter::Parts AggregateSplitter::takeApart(Value *V) {
  Parts Result;
  SmallVector<Value *, 8> Worklist = {V};
  while (!Worklist.empty()) {
    V = Worklist.pop_back_val();
    if (!isSplit(V->getType()))
      Result.push_back(V);
    else
      for (unsigned I = getNumMembers(V->getType()); I-- != 0;)
        Worklist.push_back(isa<Constant>(V)
                               ? cast<Constant>(V)->getAggregateElement(I)
                               : B.CreateExtractValue(V, I));
  }
  return Result;
}

unsigned AggregateSplitter::countParts(Type *T) {
  auto [Count, IsNew] = Counts.try_emplace(T);
  if (IsNew) {
    SmallVector<Type *, 8> Types;
    getPartTypes(T, Types);
    Count->second = Types.size();
  }
  return Count->second;
}

AggregateSplitter::Member
AggregateSplitter::findMember(Type *T, ArrayRef<unsigned> Indices) {
  unsigned First = 0;
  for (; !Indices.empty() && isSplit(T); Indices = Indices.drop_front()) {
    if (T->isArrayTy())
      First += Indices[0] * countParts(T->getArrayElementType());
    else
      for (Type *Earlier : T->subtypes().take_front(Indices[0]))
        First += countParts(Earlier);
    T = ExtractValueInst::getIndexedType(T, Indices[0]);
  }
  return {First, countParts(T), Indices};
}

void AggregateSplitter::rewriteExtract(ExtractValueInst &Extract) {
  Value *Whole = Extract.getAggregateOperand();
  Member At = findMember(Whole->getType(), Extract.getIndices());
  ArrayRef<Value *> Result = viewParts(Whole).slice(At.First, At.Count);
  if (isSplit(Extract.getType()))
    setParts(Extract, Parts(Result));
  else if (At.Rest.empty())
    setResult(Extract, Result[0]);
  else
    setResult(Extract, B.CreateExtractValue(Result[0], At.Rest));
}

void AggregateSplitter::rewriteInsert(InsertValueInst &Insert) {
  Parts New = getParts(Insert.getInsertedValueOperand());
  Parts Result = getParts(Insert.getAggregateOperand());
  Member At = findMember(Insert.getType(), Insert.getIndices());
  if (!At.Rest.empty())
    New[0] = B.CreateInsertValue(Result[At.First], New[0], At.Rest);
  copy(New, Result.begin() + At.First);
  setParts(Insert, std::move(Result));
}

bool AggregateSplitter::rewrite(Instruction &I) {
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    rewriteExtract(*Extract);
  } else if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    rewriteInsert(*Insert);
  } else if (auto *Select = dyn_cast<SelectInst>(&I)) {
    rewriteSelect(*Select);
  } else if (isa<ShaderOp>(I)) {
    if (isSplit(I.getType())) {
      B.SetInsertPoint(I.getNextNode());
      setParts(I, takeApart(&I));
    }
    return none_of(I.operands(), [&](Value *Operand) {
      return isSplit(Operand->getType()) && !isa<Constant>(Operand);
    });
  } else {
    return false;
  }
  return true;
}

Expected<bool> legalize::splitAggregates(Module &M) {
  return AggregateSplitter(M).run();
}

PreservedAnalyses SplitAggregatesPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep(splitAggregates, M);
}
