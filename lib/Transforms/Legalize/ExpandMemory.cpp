//===- ExpandMemory.cpp - Expands block accesses --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands `memcpy`, `memset` and accesses to aggregates into loads and stores
/// of single values. It uses the variable's own scalar type where it can, so
/// that the variable keeps its type.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/ExpandMemory.h"
#include "BitString.h"
#include "Steps.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

/// Longer copies and fills become loops.
static constexpr unsigned MaxUnrolledUnits = 16;
/// The most loads and stores that aggregate accesses may become.
static constexpr unsigned MaxAddedAccesses = 1 << 20;

/// The type to copy or fill with. All addresses and the length are multiples of
/// \p Alignment.
static Type *chooseUnit(Value *Destination, Align Alignment,
                        const DataLayout &DL) {
  Type *Declared = getVariableType(getUnderlyingObject(Destination));
  Type *Scalar = Declared ? getUniformScalarType(Declared) : nullptr;
  if (Scalar && DL.getTypeStoreSize(Scalar) <= Alignment.value())
    return Scalar;
  return Type::getIntNTy(Destination->getContext(),
                         std::min<uint64_t>(Alignment.value(), WordBytes) *
                             CHAR_BIT);
}

/// The offset into a variable often proves a larger alignment than LLVM's
/// passes state.
static Align getAlignment(Value *Pointer, MaybeAlign Stated,
                          const DataLayout &DL) {
  APInt Offset(WordBits, 0);
  if (!getVariableType(Pointer->stripAndAccumulateConstantOffsets(
          DL, Offset, /*AllowNonInbounds=*/true)))
    return Stated.valueOrOne();
  return commonAlignment(Align(2 * WordBytes), Offset.getZExtValue());
}

static Align getAlignment(MemIntrinsic &Call) {
  const DataLayout &DL = Call.getDataLayout();
  unsigned Zeros =
      computeKnownBits(Call.getLength(), DL).countMinTrailingZeros();
  Align Result =
      std::min(Align(1ULL << std::min(Zeros, WordBits)),
               getAlignment(Call.getRawDest(), Call.getDestAlign(), DL));
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Result = std::min(
        Result, getAlignment(Copy->getRawSource(), Copy->getSourceAlign(), DL));
  return Result;
}

/// Inserts a loop at the builder, and leaves that in its body. Returns the
/// index, which runs up to \p Count.
static Value *insertLoop(ShaderBuilder &B, Value *Count) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
  BasicBlock *Body = B.createBlock();
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  if (isa<ConstantInt>(Count))
    B.CreateBr(Body);
  else
    B.CreateCondBr(B.CreateIsNull(Count), After, Body);

  B.SetInsertPoint(Body);
  PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2);
  auto *Next = cast<Instruction>(B.CreateAdd(Index, B.getInt32(1)));
  Index->addIncoming(B.getInt32(0), Before);
  Index->addIncoming(Next, Body);
  B.CreateCondBr(B.CreateICmpULT(Next, Count), Body, After);
  B.SetInsertPoint(Next);
  return Index;
}

static Value *repeatByte(ShaderBuilder &B, Value *Byte, Type *Unit) {
  BitString Bits(B);
  for (unsigned Done = 0; Done < Unit->getScalarSizeInBits(); Done += CHAR_BIT)
    Bits.append(Byte);
  return Bits.get(0, Unit);
}

static void expandCall(MemIntrinsic &Call) {
  ShaderBuilder B(&Call);
  Value *To = Call.getRawDest();
  Type *Unit = chooseUnit(To, getAlignment(Call), Call.getDataLayout());
  Align Size(Unit->getScalarSizeInBits() / CHAR_BIT);
  Value *Count = B.CreateLShr(
      B.CreateZExtOrTrunc(Call.getLength(), B.getInt32Ty()), Log2(Size));

  auto *Fill = dyn_cast<MemSetInst>(&Call);
  Value *Source = Fill ? repeatByte(B, Fill->getValue(), Unit)
                       : cast<MemTransferInst>(Call).getRawSource();
  SmallVector<Value *, MaxUnrolledUnits> Indices;
  auto *Known = dyn_cast<ConstantInt>(Count);
  if (Known && Known->getZExtValue() <= MaxUnrolledUnits) {
    for (unsigned I = 0; I != Known->getZExtValue(); ++I)
      Indices.push_back(B.getInt32(I));
  } else if (isa<MemMoveInst>(Call) && To->getType() == Source->getType()) {
    Value *IsBackward = B.CreateICmpUGT(To, Source);
    Value *Last = B.CreateSub(Count, B.getInt32(1));
    Value *Index = insertLoop(B, Count);
    Indices.push_back(
        B.CreateSelect(IsBackward, B.CreateSub(Last, Index), Index));
  } else {
    Indices.push_back(insertLoop(B, Count));
  }

  // All loads come first, since a `memmove` may overlap.
  SmallVector<Value *, MaxUnrolledUnits> Values;
  for (Value *Index : Indices)
    Values.push_back(Fill ? Source
                          : B.CreateAlignedLoad(
                                Unit, B.CreateGEP(Unit, Source, Index), Size));
  for (auto [Index, V] : zip_equal(Indices, Values))
    B.CreateAlignedStore(V, B.CreateGEP(Unit, To, Index), Size);
  Call.eraseFromParent();
}

/// Turns a store of a long array of zeros, or of one that was just loaded, into
/// a call. Returns null if it is neither.
static Instruction *toCall(StoreInst &Store) {
  Value *V = Store.getValueOperand();
  uint64_t Size = Store.getDataLayout().getTypeStoreSize(V->getType());
  if (!V->getType()->isArrayTy() || !getUniformScalarType(V->getType()) ||
      Size <= uint64_t(MaxUnrolledUnits) * WordBytes)
    return nullptr;
  IRBuilder<> B(&Store);
  if (isa<ConstantAggregateZero, UndefValue>(V))
    return B.CreateMemSet(Store.getPointerOperand(), B.getInt8(0),
                          B.getInt32(Size), Store.getAlign());
  auto *Load = dyn_cast<LoadInst>(V);
  if (!Load || Load->getNextNode() != &Store)
    return nullptr;
  return B.CreateMemMove(Store.getPointerOperand(), Store.getAlign(),
                         Load->getPointerOperand(), Load->getAlign(),
                         B.getInt32(Size));
}

static uint64_t getNumMembers(const Type *T) {
  return T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
}

static bool isBlockAccess(const Instruction &I) {
  return isa<MemIntrinsic>(I) || (isa<LoadInst, StoreInst>(I) &&
                                  getLoadStoreType(&I)->isAggregateType());
}

/// Replaces a load or store with one for each member.
static void splitAccess(Instruction &Access,
                        SmallVectorImpl<Instruction *> &Worklist) {
  ShaderBuilder B(&Access);
  const DataLayout &DL = Access.getDataLayout();
  Type *T = getLoadStoreType(&Access);
  Value *Result = PoisonValue::get(T);
  for (unsigned I = 0; I != getNumMembers(T); ++I) {
    uint64_t Offset =
        DL.getIndexedOffsetInType(T, {B.getInt32(0), B.getInt32(I)});
    Value *Pointer =
        B.CreatePtrAdd(getLoadStorePointerOperand(&Access), B.getInt32(Offset));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&Access), Offset);
    Instruction *Member = nullptr;
    if (auto *Store = dyn_cast<StoreInst>(&Access)) {
      Member = B.CreateAlignedStore(
          B.CreateExtractValue(Store->getValueOperand(), I), Pointer,
          Alignment);
    } else {
      Member = B.CreateAlignedLoad(ExtractValueInst::getIndexedType(T, I),
                                   Pointer, Alignment);
      Result = B.Insert(InsertValueInst::Create(Result, Member, I));
    }
    if (isBlockAccess(*Member))
      Worklist.push_back(Member);
  }
  replace(Access, Result);
}

bool legalize::accessesNoVariable(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  return Pointer &&
         isa<ConstantPointerNull, UndefValue>(getUnderlyingObject(Pointer));
}

Expected<bool> legalize::expandMemory(Module &M) {
  const SmallVector<Instruction *, 8> NeverRun =
      findInstructions(M, accessesNoVariable);
  for (Instruction *I : NeverRun)
    replace(*I, I->use_empty() ? nullptr : PoisonValue::get(I->getType()));

  // Last first, so that splitting a block for a loop moves little code.
  SmallVector<Instruction *, 8> Worklist = findInstructions(M, isBlockAccess);
  bool Changed = !NeverRun.empty() || !Worklist.empty();
  uint64_t Added = 0;
  while (!Worklist.empty()) {
    Instruction &I = *Worklist.pop_back_val();
    auto *Store = dyn_cast<StoreInst>(&I);
    if (auto *Call = dyn_cast<MemIntrinsic>(&I)) {
      expandCall(*Call);
    } else if (!Store && I.use_empty()) {
      I.eraseFromParent();
    } else if (Instruction *Replacement = Store ? toCall(*Store) : nullptr) {
      Worklist.push_back(Replacement);
      I.eraseFromParent();
    } else {
      Added = SaturatingAdd(Added, getNumMembers(getLoadStoreType(&I)));
      if (Added > MaxAddedAccesses)
        return atSourceOf(
            I, makeError(
                   pastLimit(
                       "loads and stores of aggregates pass the limit of {0} "
                       "members"),
                   MaxAddedAccesses));
      splitAccess(I, Worklist);
    }
  }
  return Changed;
}

PreservedAnalyses ExpandMemoryPass::run(Module &M, ModuleAnalysisManager &) {
  return runStep(expandMemory, M);
}
