//===- SplitVectors.cpp - Splits illegal vectors --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces vectors of illegal types with their components.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/SplitVectors.h"
#include "BitString.h"
#include "Splitter.h"
#include "Steps.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

class VectorSplitter final : public Splitter {
public:
  VectorSplitter(Module &M, function_ref<bool(Type *)> IsLacking)
      : Splitter(M), Widths(M), IsLacking(IsLacking) {}

private:
  bool isSplit(Type *T) override {
    return T->isVectorTy() &&
           (!isValueType(T) || (IsLacking && IsLacking(T->getScalarType())) ||
            (T->isIntOrIntVectorTy() &&
             !Widths.isLegal(T->getScalarSizeInBits())));
  }
  bool getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) override;
  Parts takeApart(Value *V) override;
  bool rewrite(Instruction &I) override;

  Parts computeExtract(Instruction &I);
  Parts computeInsert(Instruction &I);
  Parts computeShuffle(ShuffleVectorInst &Shuffle);
  Parts computeBitCast(Instruction &I);
  Parts computeEach(Instruction &I);

  IntegerWidths Widths;
  function_ref<bool(Type *)> IsLacking;
};

} // namespace

bool VectorSplitter::getPartTypes(Type *T, SmallVectorImpl<Type *> &Types) {
  if (getWidth(T) > MaxParts)
    return false;
  Types.assign(getWidth(T), T->getScalarType());
  return true;
}

Splitter::Parts VectorSplitter::takeApart(Value *V) {
  Parts Result;
  for (unsigned I = 0, E = getWidth(V->getType()); I != E; ++I)
    Result.push_back(B.createComponent(V, I));
  return Result;
}

Splitter::Parts VectorSplitter::computeExtract(Instruction &I) {
  Value *Index = B.CreateZExtOrTrunc(I.getOperand(1), B.getInt32Ty());
  ArrayRef<Value *> Components = viewParts(I.getOperand(0));
  if (auto *Known = dyn_cast<ConstantInt>(Index))
    return {Components[Known->getLimitedValue(Components.size() - 1)]};
  Value *Result = Components[0];
  for (auto [Number, Component] : drop_begin(enumerate(Components)))
    Result = B.CreateSelect(B.CreateICmpEQ(Index, B.getInt32(Number)),
                            Component, Result);
  return {Result};
}

Splitter::Parts VectorSplitter::computeInsert(Instruction &I) {
  Value *Index = B.CreateZExtOrTrunc(I.getOperand(2), B.getInt32Ty());
  Parts Result = getParts(I.getOperand(0));
  if (auto *Known = dyn_cast<ConstantInt>(Index)) {
    Result[Known->getLimitedValue(Result.size() - 1)] = I.getOperand(1);
    return Result;
  }
  for (auto [Number, Component] : enumerate(Result))
    Component = B.CreateSelect(B.CreateICmpEQ(Index, B.getInt32(Number)),
                               I.getOperand(1), Component);
  return Result;
}

Splitter::Parts VectorSplitter::computeShuffle(ShuffleVectorInst &Shuffle) {
  Parts Sources = getParts(Shuffle.getOperand(0));
  Sources.append(getParts(Shuffle.getOperand(1)));
  Parts Result;
  for (int Index : Shuffle.getShuffleMask())
    Result.push_back(Index < 0 ? Constant::getNullValue(Sources[0]->getType())
                               : Sources[Index]);
  return Result;
}

Splitter::Parts VectorSplitter::computeBitCast(Instruction &I) {
  BitString Bits(B);
  for (Value *Component : getParts(I.getOperand(0)))
    Bits.append(Component);
  Type *Scalar = I.getType()->getScalarType();
  Parts Result;
  for (unsigned Index = 0; Index != getWidth(I.getType()); ++Index)
    Result.push_back(Bits.get(Index * Scalar->getScalarSizeInBits(), Scalar));
  return Result;
}

/// For an instruction that works on each component alone.
Splitter::Parts VectorSplitter::computeEach(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  SmallVector<Parts, 3> Operands;
  for (Value *Operand : Call ? Call->args() : I.operands())
    Operands.push_back(getParts(Operand));

  Type *Scalar = I.getType()->getScalarType();
  Parts Result;
  for (unsigned Index = 0; Index != getWidth(I.getType()); ++Index) {
    SmallVector<Value *, 3> Scalars;
    for (const Parts &Operand : Operands)
      Scalars.push_back(Operand[Operand.size() == 1 ? 0 : Index]);
    if (Call) {
      Result.push_back(
          isa<ShaderOp>(Call)
              ? B.createOp(getOpCode(Call), Scalar, Scalars)
              : B.CreateIntrinsic(Scalar, Call->getIntrinsicID(), Scalars));
      continue;
    }
    Instruction *Copy = I.clone();
    Copy->mutateType(Scalar);
    for (auto [Number, V] : enumerate(Scalars))
      Copy->setOperand(Number, V);
    Result.push_back(B.Insert(Copy));
  }
  return Result;
}

bool VectorSplitter::rewrite(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto *Op = dyn_cast<ShaderOp>(&I);
  const auto Keep = [&] {
    return IsLacking &&
           keep(I, [&](Value *V) { return B.createVector(getParts(V)); });
  };
  Parts Result;
  if (I.getType()->isPtrOrPtrVectorTy() ||
      I.getOperand(0)->getType()->isPtrOrPtrVectorTy())
    return Keep();
  if (isa<ExtractElementInst>(I))
    Result = computeExtract(I);
  else if (isa<InsertElementInst>(I))
    Result = computeInsert(I);
  else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    Result = computeShuffle(*Shuffle);
  else if (isa<BitCastInst>(I))
    Result = computeBitCast(I);
  else if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst>(
               I) ||
           (IsLacking && Op && Op->getInfo().Elementwise) ||
           (Call && I.getType()->isVectorTy() &&
            isTriviallyVectorizable(Call->getIntrinsicID())))
    Result = computeEach(I);
  else
    return Keep();

  if (isSplit(I.getType()))
    setParts(I, std::move(Result));
  else
    setResult(I, B.createVector(Result));
  return true;
}

Expected<bool> legalize::splitVectors(Module &M,
                                      function_ref<bool(Type *)> IsLacking) {
  return VectorSplitter(M, IsLacking).run();
}

PreservedAnalyses SplitVectorsPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep([](Module &Whole) { return splitVectors(Whole); }, M);
}
