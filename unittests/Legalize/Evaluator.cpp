//===- Evaluator.cpp - Runs IR by folding constants -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pointer is an `i32` address in one flat memory.
///
//===----------------------------------------------------------------------===//

#include "Evaluator.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace shaderopt;

namespace {

class Evaluator {
public:
  Evaluator(Function &F, unsigned Seed)
      : DL(F.getDataLayout()), Word(Type::getInt32Ty(F.getContext())),
        Random(Seed) {
    for (GlobalVariable &Global : F.getParent()->globals()) {
      Values[&Global] = allocate(Global.getValueType());
      if (Global.hasInitializer())
        store(getNumber(&Global), Global.getInitializer());
    }
    for (BasicBlock *BB = &F.front(); BB;)
      BB = run(*BB);
  }

  std::vector<std::optional<uint32_t>> Outputs;

private:
  Constant *getWord(uint32_t N) const { return ConstantInt::get(Word, N); }

  Constant *get(Value *V) {
    if (Constant *Known = Values.lookup(V))
      return Known;
    return isa<GEPOperator>(V) ? getAddress(*cast<GEPOperator>(V))
                               : cast<Constant>(V);
  }

  static APInt toBits(Constant *C) {
    if (auto *Float = dyn_cast<ConstantFP>(C))
      return Float->getValue().bitcastToAPInt();
    if (auto *Integer = dyn_cast<ConstantInt>(C))
      return Integer->getValue();
    APInt Bits(C->getType()->getPrimitiveSizeInBits(), 0);
    for (unsigned I = 0;
         C->getType()->isVectorTy() && I != getWidth(C->getType()); ++I)
      Bits.insertBits(toBits(C->getAggregateElement(I)),
                      I * C->getType()->getScalarSizeInBits());
    return Bits;
  }

  static Constant *fromBits(const APInt &Bits, Type *T) {
    unsigned Width = T->getScalarSizeInBits();
    SmallVector<Constant *> Components;
    for (unsigned I = 0; I != getWidth(T); ++I)
      Components.push_back(ConstantExpr::getBitCast(
          ConstantInt::get(T->getContext(), Bits.extractBits(Width, I * Width)),
          T->getScalarType()));
    return T->isVectorTy() ? ConstantVector::get(Components) : Components[0];
  }

  uint32_t getNumber(Value *V) { return toBits(get(V)).getZExtValue(); }

  Constant *allocate(Type *T) {
    size_t Start = alignTo(Memory.size(), 64);
    Memory.resize(Start + DL.getTypeAllocSize(T));
    return getWord(Start);
  }

  Constant *getAddress(GEPOperator &GEP) {
    SmallVector<Value *> Indices;
    for (Value *Index : GEP.indices())
      Indices.push_back(get(Index));
    return getWord(
        getNumber(GEP.getPointerOperand()) +
        DL.getIndexedOffsetInType(GEP.getSourceElementType(), Indices));
  }

  /// Calls \p Visit with the number and address of each member.
  void forEachMember(Type *T, uint32_t Address,
                     function_ref<void(unsigned, uint32_t)> Visit) const {
    for (unsigned I = 0; ExtractValueInst::getIndexedType(T, I); ++I)
      Visit(I,
            Address + DL.getIndexedOffsetInType(T, {getWord(0), getWord(I)}));
  }

  Constant *load(uint32_t Address, Type *T) {
    if (T->isAggregateType()) {
      Constant *Result = Constant::getNullValue(T);
      forEachMember(T, Address, [&](unsigned I, uint32_t At) {
        Result = ConstantFoldInsertValueInstruction(
            Result, load(At, ExtractValueInst::getIndexedType(T, I)), I);
      });
      return Result;
    }
    APInt Bits(DL.getTypeStoreSizeInBits(T), 0);
    for (unsigned I = 0; I != DL.getTypeStoreSize(T); ++I)
      Bits.insertBits(Memory.at(Address + I), I * CHAR_BIT, CHAR_BIT);
    return fromBits(Bits, T);
  }

  void store(uint32_t Address, Constant *C) {
    Type *T = C->getType();
    if (T->isAggregateType()) {
      forEachMember(T, Address, [&](unsigned I, uint32_t At) {
        store(At, C->getAggregateElement(I));
      });
      return;
    }
    APInt Bits = toBits(C).zext(DL.getTypeStoreSizeInBits(T));
    for (unsigned I = 0; I != DL.getTypeStoreSize(T); ++I)
      Memory.at(Address + I) =
          Bits.extractBitsAsZExtValue(CHAR_BIT, I * CHAR_BIT);
  }

  void runBlockAccess(MemIntrinsic &Call) {
    uint8_t *To = &Memory.at(getNumber(Call.getRawDest()));
    uint32_t Length = getNumber(Call.getLength());
    if (auto *Fill = dyn_cast<MemSetInst>(&Call))
      std::fill_n(To, Length, getNumber(Fill->getValue()));
    else
      std::memmove(To, &Memory.at(getNumber(Call.getArgOperand(1))), Length);
  }

  uint32_t getInput() {
    static constexpr uint32_t Edges[] = {
        0,          1,          0xffffffff, 0x80000000, 0x7fffffff, 0x7f800000,
        0xff800000, 0x7fc00000, 0x4f000000, 0xcf000000, 0x4f800000, 0x3f000000,
        0xc0200000, 0x7ff00000, 0x41e00000, 0x00007c00};
    return Random() % 2 ? Random() : Edges[Random() % std::size(Edges)];
  }

  Constant *runAtomic(SharedAtomicOp &Op) {
    uint32_t Address = getNumber(Op.getPointer());
    Constant *Old = load(Address, Op.getType());
    store(Address, ConstantFoldBinaryOpOperands(Op.getKind() == AtomicKind::And
                                                    ? Instruction::And
                                                    : Instruction::Or,
                                                Old, get(Op.getValue()), DL));
    return Old;
  }

  Constant *runOp(ShaderOp &Op) {
    OpCode Code = Op.getCode();
    if (Code == OpCode::SharedAtomic)
      return runAtomic(cast<SharedAtomicOp>(Op));
    APInt X = toBits(get(Op.getArgOperand(0)));
    if (Code == OpCode::FindLSB)
      return getWord(X.isZero() ? ~0U : X.countr_zero());
    if (Code == OpCode::FindUMSB)
      return getWord(X.getActiveBits() - 1);
    APInt Y = toBits(get(Op.getArgOperand(1)));
    unsigned Width = Op.getType()->getScalarSizeInBits();
    auto *High = Code == OpCode::UMulHigh ? APIntOps::mulhu : APIntOps::mulhs;
    for (unsigned At = 0; At != X.getBitWidth(); At += Width)
      X.insertBits(High(X.extractBits(Width, At), Y.extractBits(Width, At)),
                   At);
    return fromBits(X, Op.getType());
  }

  Constant *runCall(CallInst &Call) {
    if (auto *Op = dyn_cast<ShaderOp>(&Call))
      return runOp(*Op);
    if (!Call.getType()->isVoidTy())
      return isa<IntrinsicInst>(Call) ? fold(Call) : getWord(getInput());
    if (auto *Block = dyn_cast<MemIntrinsic>(&Call))
      runBlockAccess(*Block);
    else if (auto *Result = dyn_cast<ConstantInt>(get(Call.getArgOperand(0))))
      Outputs.emplace_back(Result->getZExtValue());
    else
      Outputs.emplace_back();
    return nullptr;
  }

  Constant *fold(Instruction &I) {
    SmallVector<Constant *> Operands;
    for (Value *Operand : I.operands())
      Operands.push_back(get(Operand));
    Constant *Result = ConstantFoldInstOperands(&I, Operands, DL);
    EXPECT_TRUE(Result) << "cannot fold " << I.getOpcodeName() << ' '
                        << Operands.back()->getName().str();
    return Result ? Result : PoisonValue::get(I.getType());
  }

  Constant *run(Instruction &I) {
    switch (I.getOpcode()) {
    case Instruction::Alloca:
      return allocate(getVariableType(&I));
    case Instruction::GetElementPtr:
      return getAddress(cast<GEPOperator>(I));
    case Instruction::Load:
      return load(getNumber(I.getOperand(0)), I.getType());
    case Instruction::Store:
      store(getNumber(I.getOperand(1)), get(I.getOperand(0)));
      return nullptr;
    case Instruction::BitCast:
      return isa<PoisonValue>(get(I.getOperand(0))) ||
                     get(I.getOperand(0))->containsPoisonElement()
                 ? PoisonValue::get(I.getType())
                 : fromBits(toBits(get(I.getOperand(0))), I.getType());
    case Instruction::Freeze:
      return get(I.getOperand(0));
    case Instruction::Call:
      return runCall(cast<CallInst>(I));
    default:
      return fold(I);
    }
  }

  BasicBlock *getSuccessor(Instruction &Terminator) {
    if (auto *Switch = dyn_cast<SwitchInst>(&Terminator))
      return Switch
          ->findCaseValue(cast<ConstantInt>(get(Switch->getCondition())))
          ->getCaseSuccessor();
    auto *Branch = dyn_cast<BranchInst>(&Terminator);
    return Branch ? Branch->getSuccessor(Branch->isConditional() &&
                                         !getNumber(Branch->getCondition()))
                  : nullptr;
  }

  BasicBlock *run(BasicBlock &BB) {
    for (Instruction &I :
         make_range(BB.getFirstNonPHIIt(), BB.getTerminator()->getIterator())) {
      Constant *Result = run(I);
      Values[&I] = Result;
    }
    BasicBlock *Next = getSuccessor(*BB.getTerminator());
    if (!Next)
      return nullptr;
    SmallVector<std::pair<Value *, Constant *>> Copies;
    for (PHINode &Phi : Next->phis())
      Copies.emplace_back(&Phi, get(Phi.getIncomingValueForBlock(&BB)));
    for (auto [Phi, Result] : Copies)
      Values[Phi] = Result;
    return Next;
  }

  const DataLayout &DL;
  IntegerType *Word;
  std::mt19937 Random;
  DenseMap<Value *, Constant *> Values;
  std::vector<uint8_t> Memory;
};

} // namespace

std::vector<std::optional<uint32_t>> test::evaluate(Function &F,
                                                    unsigned Seed) {
  return Evaluator(F, Seed).Outputs;
}
