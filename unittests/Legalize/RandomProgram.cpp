//===- RandomProgram.cpp - Random illegal programs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each step takes fresh inputs and shows its whole result, so a wrong bit
/// cannot hide.
///
//===----------------------------------------------------------------------===//

#include "RandomProgram.h"
#include "shaderopt/IR/Types.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <random>

using namespace llvm;
using namespace shaderopt;

/// Every variable has at least this many bytes.
static constexpr unsigned VariableSize = 96;

namespace {

class ProgramBuilder {
public:
  ProgramBuilder(Module &M, unsigned Seed)
      : M(M), Random(Seed), B(M.getContext()) {}

  Function *build() {
    Function *F = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                   Function::ExternalLinkage, "main", M);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    if (below(3) == 0) {
      buildAccesses();
    } else {
      using Self = ProgramBuilder;
      auto Step =
          pick({&Self::binary, &Self::binary, &Self::compare, &Self::convert,
                &Self::integerIntrinsic, &Self::integerIntrinsic,
                &Self::floatIntrinsic, &Self::shuffle, &Self::aggregate});
      output((this->*Step)());
    }
    B.CreateRetVoid();
    return F;
  }

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }
  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

  Type *pickShape(Type *Scalar) {
    return below(3) ? Scalar : FixedVectorType::get(Scalar, pick({1, 2, 3, 5}));
  }
  Type *pickInteger() {
    return B.getIntNTy(pick({1, 3, 8, 16, 24, 32, 33, 48, 64, 65, 96, 128}));
  }
  Type *pickFloat() {
    return pick({B.getHalfTy(), B.getFloatTy(), B.getDoubleTy()});
  }
  Type *toIntegerType(Type *T) {
    return B.getIntNTy(T->getPrimitiveSizeInBits());
  }

  Value *input(Type *T) {
    if (T->isAggregateType()) {
      Value *Result = Constant::getNullValue(T);
      for (unsigned I = 0;
           Type *Member = ExtractValueInst::getIndexedType(T, I); ++I)
        Result = B.CreateInsertValue(Result, input(Member), I);
      return Result;
    }
    Type *Integer = toIntegerType(T);
    Value *Result = ConstantInt::get(Integer, 0);
    for (unsigned Done = 0; Done < Integer->getIntegerBitWidth(); Done += 32) {
      Value *Word =
          B.CreateCall(M.getOrInsertFunction("input", B.getInt32Ty()));
      Result = B.CreateOr(B.CreateShl(B.CreateZExtOrTrunc(Word, Integer), Done),
                          Result);
    }
    return B.CreateBitCast(Result, T);
  }

  Value *inputBelow(unsigned Limit) {
    return B.CreateURem(input(B.getInt32Ty()), B.getInt32(Limit));
  }

  void output(Value *V) {
    Type *T = V->getType();
    if (T->isAggregateType()) {
      for (unsigned I = 0; ExtractValueInst::getIndexedType(T, I); ++I)
        output(B.CreateExtractValue(V, I));
      return;
    }
    V = B.CreateBitCast(V, toIntegerType(T));
    for (unsigned Done = 0; Done < T->getPrimitiveSizeInBits(); Done += 32)
      B.CreateCall(
          M.getOrInsertFunction("output", B.getVoidTy(), B.getInt32Ty()),
          B.CreateZExtOrTrunc(B.CreateLShr(V, Done), B.getInt32Ty()));
  }

  /// One of two values, by a `select` or through a `switch` and a `phi`.
  Value *choose(Value *X, Value *Y) {
    if (below(2))
      return B.CreateSelect(input(B.getInt1Ty()), X, Y);
    IntegerType *T = B.getIntNTy(pick({1, 2, 8, 32, 33, 64}));
    Value *Condition = B.CreateSExt(input(B.getInt1Ty()), T);
    BasicBlock *Before = B.GetInsertBlock();
    auto *Side = BasicBlock::Create(M.getContext(), "", Before->getParent());
    auto *After = BasicBlock::Create(M.getContext(), "", Before->getParent());
    B.CreateSwitch(Condition, After)
        ->addCase(ConstantInt::getSigned(T, -1), Side);
    BranchInst::Create(After, Side);
    B.SetInsertPoint(After);
    PHINode *Phi = B.CreatePHI(X->getType(), 2);
    Phi->addIncoming(X, Before);
    Phi->addIncoming(Y, Side);
    return Phi;
  }

  Value *inputEither(Type *T) {
    Value *First = input(T);
    return below(3) ? First : choose(First, input(T));
  }

  /// Wider integers cannot be shifted by a variable.
  Value *inputCount(Type *T) {
    unsigned Bits = T->getScalarSizeInBits();
    if (Bits > 64 || Bits == 1 || below(2))
      return ConstantInt::get(T, below(Bits));
    return B.CreateURem(input(T), ConstantInt::get(T, Bits));
  }

  Value *binary() {
    using I = Instruction;
    Type *T = pickShape(pickInteger());
    I::BinaryOps Op =
        pick({I::Add, I::Sub, I::Mul, I::And, I::Or, I::Xor, I::Shl, I::LShr,
              I::AShr, I::UDiv, I::SDiv, I::URem, I::SRem});
    if (I::isIntDivRem(Op) && T->getScalarSizeInBits() > 64)
      Op = I::Mul;
    Value *X = inputEither(T);
    return B.CreateBinOp(Op, X, I::isShift(Op) ? inputCount(T) : input(T));
  }

  Value *compare() {
    Type *T = pickShape(pickInteger());
    Value *X = input(T);
    Value *Y = choose(X, input(T));
    unsigned Count = CmpInst::LAST_ICMP_PREDICATE - CmpInst::ICMP_EQ + 1;
    return B.CreateICmp(CmpInst::Predicate(CmpInst::ICMP_EQ + below(Count)), X,
                        Y);
  }

  Value *convert() {
    Value *X = input(pickShape(pickInteger()));
    bool IsSigned = below(2);
    if (X->getType()->getScalarSizeInBits() > 64 || below(3))
      return B.CreateIntCast(X, X->getType()->getWithNewType(pickInteger()),
                             IsSigned);
    return B.CreateCast(IsSigned ? Instruction::SIToFP : Instruction::UIToFP, X,
                        X->getType()->getWithNewType(pickFloat()));
  }

  Value *integerIntrinsic() {
    using namespace Intrinsic;
    ID Callee = pick({ctpop,
                      ctlz,
                      cttz,
                      bitreverse,
                      bswap,
                      fshl,
                      fshr,
                      uadd_sat,
                      usub_sat,
                      sadd_sat,
                      ssub_sat,
                      uadd_with_overflow,
                      sadd_with_overflow,
                      usub_with_overflow,
                      ssub_with_overflow,
                      umul_with_overflow,
                      smul_with_overflow,
                      ucmp,
                      scmp,
                      smin,
                      smax,
                      umin,
                      umax,
                      vector_reduce_add,
                      vector_reduce_smax});
    Type *T = pickShape(Callee == bswap ? B.getIntNTy(16 * (1 + below(4)))
                                        : pickInteger());
    if (Callee == vector_reduce_add || Callee == vector_reduce_smax)
      return B.CreateUnaryIntrinsic(
          Callee, input(FixedVectorType::get(T->getScalarType(), 5)));
    // LLVM folds these for scalars alone.
    if (getBaseName(Callee).ends_with("overflow"))
      T = T->getScalarType();
    Value *X = input(T);
    if (is_contained({ctpop, bitreverse, bswap}, Callee))
      return B.CreateUnaryIntrinsic(Callee, X);
    if (Callee == ctlz || Callee == cttz)
      return B.CreateIntrinsic(Callee, T, {X, B.getFalse()});
    Value *Y = input(T);
    if (Callee == fshl || Callee == fshr)
      return B.CreateIntrinsic(
          Callee, T,
          {X, Y, T->getScalarSizeInBits() > 64 ? inputCount(T) : input(T)});
    if (Callee == ucmp || Callee == scmp)
      return B.CreateIntrinsic(T->getWithNewBitWidth(2), Callee, {X, Y});
    return B.CreateBinaryIntrinsic(Callee, X, Y);
  }

  Value *floatIntrinsic() {
    using namespace Intrinsic;
    ID Callee = pick({fptosi_sat, fptoui_sat, is_fpclass, Intrinsic::copysign,
                      Intrinsic::round});
    Value *X = input(pickShape(pickFloat()));
    Type *T = X->getType();
    if (Callee == is_fpclass)
      return B.createIsFPClass(
          X, below(2) ? below(fcAllFlags + 1)
                      : unsigned(pick({fcNan, fcInf, fcFinite, fcNan | fcInf,
                                       fcNormal})));
    if (Callee == Intrinsic::copysign)
      return B.CreateCopySign(X, input(T));
    if (Callee != Intrinsic::round)
      return B.CreateIntrinsic(
          T->getWithNewType(B.getIntNTy(pick({1, 8, 16, 32, 33, 64}))), Callee,
          X);
    // A NaN's bits are not kept.
    Value *Rounded = B.CreateUnaryIntrinsic(Callee, X);
    return B.CreateSelect(B.CreateFCmpUNO(Rounded, Rounded),
                          ConstantFP::getZero(T), Rounded);
  }

  Value *shuffle() {
    Type *Scalar = below(2) ? pickInteger() : pickFloat();
    unsigned Width = pick({1, 3, 4, 8});
    Type *T = FixedVectorType::get(Scalar, Width);
    Value *X = input(T);
    Value *Index =
        B.CreateZExtOrTrunc(inputBelow(Width), B.getIntNTy(pick({8, 32, 64})));
    Value *Y = B.CreateInsertElement(X, input(Scalar), Index);
    output(B.CreateExtractElement(Y, inputBelow(Width)));
    SmallVector<int> Mask(1 + below(6));
    for (int &Lane : Mask)
      Lane = int(below(2 * Width));
    return B.CreateShuffleVector(X, Y, Mask);
  }

  Type *pickAggregate() {
    Type *Matrix = ArrayType::get(FixedVectorType::get(B.getFloatTy(), 2), 2);
    Type *Pair = StructType::get(B.getInt16Ty(), B.getFloatTy());
    return pick<Type *>({Matrix, Pair, ArrayType::get(Pair, 2),
                         StructType::get(B.getInt32Ty(), Matrix)});
  }

  Value *aggregate() { return B.CreateFreeze(inputEither(pickAggregate())); }

  Type *pickStored() {
    Type *Scalar = pick<Type *>({B.getInt8Ty(), B.getInt16Ty(), B.getInt32Ty(),
                                 B.getInt64Ty(), B.getHalfTy(), B.getFloatTy(),
                                 B.getDoubleTy()});
    if (below(5) == 0)
      return below(2) ? pickAggregate() : B.getIntNTy(pick({24, 96}));
    return below(3) ? Scalar : FixedVectorType::get(Scalar, 2 + below(3));
  }

  Value *createVariable(Type *Element, unsigned Space) {
    const DataLayout &DL = M.getDataLayout();
    auto *T = ArrayType::get(
        Element,
        divideCeil(VariableSize, DL.getTypeAllocSize(Element).getFixedValue()));
    if (Space == PrivateSpace && below(2))
      return B.CreateAlloca(T);
    Constant *Initial = nullptr;
    if (Space == PrivateSpace && Element->isIntOrIntVectorTy()) {
      SmallVector<Constant *> Elements(T->getNumElements());
      for (Constant *&C : Elements)
        C = ConstantInt::get(Element, below(256));
      Initial = ConstantArray::get(T, Elements);
    }
    return new GlobalVariable(M, T, false, GlobalValue::ExternalLinkage,
                              Initial, "", nullptr, GlobalValue::NotThreadLocal,
                              Space);
  }

  /// A pointer to \p Size bytes, which is a multiple of \p Step.
  Value *pickPointer(ArrayRef<Value *> Variables, unsigned Size, Align Step) {
    unsigned Places = (VariableSize - Size) / Step.value() + 1;
    auto Make = [&] {
      unsigned Fixed = below(Places);
      Value *Pointer = Variables[below(Variables.size())];
      Pointer = B.CreatePtrAdd(Pointer, B.getInt32(Fixed * Step.value()));
      if (below(2))
        return Pointer;
      return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Step.value()), Pointer,
                         B.CreateSub(inputBelow(Places), B.getInt32(Fixed)));
    };
    Value *First = Make();
    return below(4) ? First : choose(First, Make());
  }

  void accessBlock(ArrayRef<Value *> Variables) {
    Align Step(1 << below(4));
    unsigned Units = 1 + below(40 / Step.value());
    Value *To = pickPointer(Variables, Units * Step.value(), Step);
    Value *From = pickPointer(Variables, Units * Step.value(), Step);
    Value *Length = B.CreateShl(
        below(3) ? B.getInt32(Units) : inputBelow(Units), Log2(Step));
    if (below(2))
      B.CreateMemMove(To, Step, From, Step, Length);
    else
      B.CreateMemSet(To, input(B.getInt8Ty()), Length, Step);
  }

  void buildAccesses() {
    const DataLayout &DL = M.getDataLayout();
    Type *Element = pickStored();
    unsigned Space =
        pick({PrivateSpace, PrivateSpace, WorkgroupSpace, RayPayloadSpace});
    SmallVector<Value *> Variables = {createVariable(Element, Space)};
    if (below(2))
      Variables.push_back(createVariable(pickStored(), Space));

    bool IsPunned = below(3);
    for (unsigned Step = 0; Step != 12; ++Step) {
      Type *T = IsPunned && below(2) ? pickStored() : Element;
      Align Alignment = IsPunned && below(4) == 0 ? Align(1 << below(3))
                                                  : DL.getABITypeAlign(T);
      Value *Pointer =
          pickPointer(Variables, DL.getTypeStoreSize(T), Alignment);
      if (IsPunned && below(12) == 0)
        accessBlock(Variables);
      else if (below(12) >= Step)
        B.CreateAlignedStore(input(T), Pointer, Alignment);
      else
        output(B.CreateAlignedLoad(T, Pointer, Alignment));
    }
  }

  Module &M;
  std::mt19937 Random;
  IRBuilder<> B;
};

} // namespace

Function *test::createRandomProgram(Module &M, unsigned Seed) {
  return ProgramBuilder(M, Seed).build();
}
