//===- FlattenVariables.cpp - Makes variables flat arrays -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns each variable into one value or a one-dimensional array. It follows
/// each variable's pointers to its accesses as byte addresses, since LLVM's
/// passes keep no types in `getelementptr`, and then chooses an element type
/// that suits those accesses.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Legalize/FlattenVariables.h"
#include "BitString.h"
#include "FlatAccess.h"
#include "Steps.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/IR/Variables.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include <numeric>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

static constexpr uint64_t MaxVariableBytes = 1 << 24;
/// No element is larger than four doubles.
static constexpr unsigned MaxElementBytes = 32;

static bool isPayload(const Value *Variable) {
  return Variable->getType()->getPointerAddressSpace() >= TaskPayloadSpace;
}

/// The type that \p U reads or writes through its pointer; null if it is no
/// such use.
static Type *getAccessType(const Use &U) {
  const User *Access = U.getUser();
  if (const auto *Store = dyn_cast<StoreInst>(Access))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex()
               ? Store->getValueOperand()->getType()
               : nullptr;
  return isa<LoadInst, SharedAtomicOp>(Access) ? Access->getType() : nullptr;
}

/// Whether \p U passes a whole variable to another shader.
static bool isPayloadOperand(const Use &U) {
  return isa<ShaderOp>(U.getUser()) && !isa<SharedAtomicOp>(U.getUser());
}

static bool isLegal(Value *Variable) {
  std::optional<VariableElement> Whole = matchVariableElement(Variable);
  if (!Whole || (isPayload(Variable) && Whole->Type->isVectorTy()))
    return false;
  if (auto *Alloca = dyn_cast<AllocaInst>(Variable);
      Alloca && !Alloca->isStaticAlloca())
    return false;
  auto IsAccess = [&](const Use &U) { return getAccessType(U) == Whole->Type; };
  return all_of(Variable->uses(), [&](const Use &U) {
    if (!isa<GEPOperator>(U.getUser()))
      return IsAccess(U) || isPayloadOperand(U);
    std::optional<VariableElement> Element = matchVariableElement(U.getUser());
    const auto *Index =
        Element ? dyn_cast<ConstantInt>(Element->Index) : nullptr;
    return Element && all_of(U.getUser()->uses(), IsAccess) &&
           !(Index &&
             Index->uge(getVariableType(Variable)->getArrayNumElements()));
  });
}

/// Adds the indices of \p GEP to \p At.
static std::optional<ByteAddress> advance(ByteAddress At, GEPOperator &GEP,
                                          const DataLayout &DL) {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Offset(WordBits, At.Offset);
  if (!GEP.getType()->isPointerTy() ||
      !GEP.collectOffset(DL, WordBits, Terms, Offset))
    return std::nullopt;
  At.Offset = Offset.getZExtValue();
  for (auto &[Index, Scale] : Terms) {
    if (!isa<Instruction>(GEP))
      return std::nullopt;
    if (Scale.isZero())
      continue;
    ShaderBuilder B(cast<Instruction>(&GEP));
    uint32_t Stride =
        std::gcd<uint32_t>(At.Stride, uint32_t(Scale.getZExtValue()));
    Value *Sum = B.CreateMul(B.CreateSExtOrTrunc(Index, B.getInt32Ty()),
                             B.getInt32(Scale.getZExtValue() / Stride));
    if (At.Index)
      Sum = B.CreateAdd(B.CreateMul(At.Index, B.getInt32(At.Stride / Stride)),
                        Sum);
    At = {Sum, Stride, At.Offset};
  }
  return At;
}

/// The bit at which member \p Index of a struct, an array or a vector starts.
static uint64_t getMemberBit(Type *T, unsigned Index, const DataLayout &DL) {
  if (auto *Struct = dyn_cast<StructType>(T))
    return DL.getStructLayout(Struct)
        ->getElementOffsetInBits(Index)
        .getFixedValue();
  if (T->isVectorTy())
    return uint64_t(Index) * T->getScalarSizeInBits();
  return Index *
         DL.getTypeAllocSizeInBits(T->getArrayElementType()).getFixedValue();
}

/// The bytes of \p Initial. Undefined ones are 0.
static Expected<SmallVector<uint8_t, 0>>
getBytes(Constant *Initial, uint64_t Size, const DataLayout &DL) {
  SmallVector<uint8_t, 0> Bytes(Size);
  SmallVector<std::pair<Constant *, uint64_t>, 16> Worklist = {{Initial, 0}};
  while (!Worklist.empty()) {
    auto [C, Bit] = Worklist.pop_back_val();
    Type *T = C->getType();
    if (C->isNullValue() || isa<UndefValue>(C))
      continue;
    if (isa<GlobalValue, ConstantExpr>(C))
      return makeError(
          unsupported("unsupported address in a variable's initial value"));
    if (T->isAggregateType() || T->isVectorTy())
      for (unsigned I = 0; Constant *Member = C->getAggregateElement(I); ++I)
        Worklist.emplace_back(Member, Bit + getMemberBit(T, I, DL));
    if (!T->isIntegerTy() && !T->isFloatingPointTy())
      continue;
    APInt Bits = T->isIntegerTy()
                     ? cast<ConstantInt>(C)->getValue()
                     : cast<ConstantFP>(C)->getValue().bitcastToAPInt();
    for (unsigned I = 0; I != Bits.getBitWidth(); ++I)
      Bytes[(Bit + I) / CHAR_BIT] |= Bits[I] << (Bit + I) % CHAR_BIT;
  }
  return Bytes;
}

/// Reads a value type from \p Bytes.
static Constant *readConstant(Type *T, ArrayRef<uint8_t> Bytes) {
  unsigned Width = T->getScalarSizeInBits();
  SmallVector<Constant *, 4> Components;
  for (unsigned Start = 0; Components.size() != getWidth(T); Start += Width) {
    APInt Bits(Width, 0);
    for (unsigned I = 0; I != Width; ++I)
      Bits.setBitVal(
          I, Bytes[(Start + I) / CHAR_BIT] >> (Start + I) % CHAR_BIT & 1);
    Components.push_back(ConstantExpr::getBitCast(
        ConstantInt::get(T->getContext(), Bits), T->getScalarType()));
  }
  return T->isVectorTy() ? ConstantVector::get(Components) : Components[0];
}

namespace {

class Flattener {
public:
  Flattener(Module &M, Interface &IF, Value *Variable)
      : M(M), IF(IF), DL(M.getDataLayout()), Variable(Variable),
        Declared(getVariableType(Variable)) {}

  Error measure();
  Error run();

private:
  Error findAccesses();
  void addAccess(Instruction *I, Type *T, ByteAddress At);
  bool hasPartialStore(Type *Element) const;
  Type *getCommonType(bool OfScalars) const;
  Expected<Type *> chooseElement() const;
  Expected<Constant *> convertInitializer(Constant *Initial, Type *T) const;
  Expected<Value *> createVariable(Type *Element);
  Error resize(SpecializedArray &Array, Type *Element) const;

  Module &M;
  Interface &IF;
  const DataLayout &DL;
  Value *Variable;
  Type *Declared;
  uint64_t Size = 0;
  SmallVector<VariableAccess, 16> Accesses;
  SmallVector<Use *, 2> PayloadOperands;
  /// The instructions that compute addresses, each after its base.
  SmallVector<Instruction *, 16> Pointers;
};

} // namespace

Error Flattener::measure() {
  uint64_t Count = 1;
  if (auto *Alloca = dyn_cast<AllocaInst>(Variable)) {
    auto *Length = dyn_cast<ConstantInt>(Alloca->getArraySize());
    if (!Length)
      return atSourceOf(
          *Variable, makeError(unsupported(
                         "unsupported variable whose size is not constant")));
    Count = Length->getLimitedValue();
  }
  if (!Declared->isSized() || Declared->isScalableTy())
    return atSourceOf(
        *Variable,
        makeError(unsupported("unsupported variable whose type has no size")));
  Size = SaturatingMultiply<uint64_t>(Count, DL.getTypeAllocSize(Declared));
  if (Size > MaxVariableBytes)
    return atSourceOf(
        *Variable,
        makeError(pastLimit("a variable is larger than the limit of {0} bytes"),
                  MaxVariableBytes));
  return Error::success();
}

void Flattener::addAccess(Instruction *I, Type *T, ByteAddress At) {
  Align Alignment =
      commonAlignment(Align(MaxElementBytes), At.Stride | At.Offset);
  // Trust the stated alignment only where it depends on the run-time index.
  if (At.Index) {
    Align Natural(PowerOf2Ceil(DL.getTypeStoreSize(T->getScalarType())));
    Align Stated = isa<CallInst>(I) ? Natural : getLoadStoreAlignment(I);
    if (At.Stride % Natural.value() != 0)
      Alignment = std::max(Alignment, std::min(Stated, Natural));
  }
  Accesses.push_back({I, T, At, Alignment});
}

Error Flattener::findAccesses() {
  SmallVector<std::pair<Value *, ByteAddress>, 16> Worklist = {{Variable, {}}};
  while (!Worklist.empty()) {
    auto [Pointer, At] = Worklist.pop_back_val();
    for (Use &U : Pointer->uses()) {
      User *Next = U.getUser();
      auto *I = dyn_cast<Instruction>(Next);
      Type *T = getAccessType(U);
      std::optional<ByteAddress> Moved;
      if (auto *GEP = dyn_cast<GEPOperator>(Next))
        Moved = advance(At, *GEP, DL);
      else if (isa<AddrSpaceCastOperator, BitCastOperator>(Next))
        Moved = At;

      if (Moved) {
        Worklist.emplace_back(Next, *Moved);
        if (I)
          Pointers.push_back(I);
      } else if (T && !T->isScalableTy() && T->getScalarSizeInBits() != 0 &&
                 DL.getTypeStoreSize(T) <= MaxParts) {
        addAccess(I, T, At);
      } else if (isPayloadOperand(U) && !At.Index && At.Offset == 0 &&
                 Pointer->getType() == Variable->getType()) {
        PayloadOperands.push_back(&U);
      } else {
        return I ? makeUnsupportedError(*I, T ? T : Pointer->getType())
                 : makeError(unsupported(
                       "unsupported constant that holds an address"));
      }
    }
  }
  return Error::success();
}

bool Flattener::hasPartialStore(Type *Element) const {
  uint64_t Bytes = DL.getTypeAllocSize(Element);
  return any_of(Accesses, [&](const VariableAccess &A) {
    return isa<StoreInst>(A.I) && (A.Alignment.value() < Bytes ||
                                   DL.getTypeStoreSize(A.Type) % Bytes != 0);
  });
}

/// The value type that every access has, or has components of, if each is
/// aligned to it.
Type *Flattener::getCommonType(bool OfScalars) const {
  if (Accesses.empty())
    return nullptr;
  auto GetType = [&](const VariableAccess &A) {
    return OfScalars ? A.Type->getScalarType() : A.Type;
  };
  Type *T = GetType(Accesses[0]);
  auto Fits = [&](const VariableAccess &A) {
    return GetType(A) == T && A.Alignment.value() >= DL.getTypeAllocSize(T);
  };
  // The components of a vector of `i1` are bits, not bytes.
  bool IsValid = OfScalars ? isNumericType(T) : isValueType(T);
  return IsValid && all_of(Accesses, Fits) ? T : nullptr;
}

Expected<Type *> Flattener::chooseElement() const {
  Type *Atomic = nullptr;
  for (const VariableAccess &A : Accesses) {
    if (!isa<CallInst>(A.I))
      continue;
    if ((Atomic && Atomic != A.Type) ||
        A.Alignment.value() < DL.getTypeAllocSize(A.Type))
      return atSourceOf(*A.I,
                        makeError(unsupported(
                            "unsupported atomics that are unaligned, or of two "
                            "types on one variable")));
    Atomic = A.Type;
  }
  if (Atomic && !Atomic->isIntegerTy() && hasPartialStore(Atomic))
    return atSourceOf(
        *Variable,
        makeError(unsupported("unsupported store to part of an atomic float")));
  if (Atomic)
    return Atomic;

  if (!isPayload(Variable))
    for (bool OfScalars : {false, true})
      if (Type *T = getCommonType(OfScalars))
        return T;
  Type *Scalar = getUniformScalarType(Declared);
  if (Scalar && !(isSharedMemory(Variable) && hasPartialStore(Scalar)))
    return Scalar;
  return Type::getInt32Ty(M.getContext());
}

Expected<Constant *> Flattener::convertInitializer(Constant *Initial,
                                                   Type *T) const {
  if (Initial->isNullValue())
    return Constant::getNullValue(T);
  if (isa<UndefValue>(Initial))
    return UndefValue::get(T);
  Expected<SmallVector<uint8_t, 0>> Bytes =
      getBytes(Initial, DL.getTypeAllocSize(T), DL);
  if (!Bytes)
    return Bytes.takeError();
  auto *Array = dyn_cast<ArrayType>(T);
  if (!Array)
    return readConstant(T, *Bytes);
  Type *Element = Array->getElementType();
  SmallVector<Constant *, 16> Elements;
  for (ArrayRef<uint8_t> Rest = *Bytes; !Rest.empty();
       Rest = Rest.drop_front(DL.getTypeAllocSize(Element)))
    Elements.push_back(readConstant(Element, Rest));
  return ConstantArray::get(Array, Elements);
}

Expected<Value *> Flattener::createVariable(Type *Element) {
  uint64_t Count = std::max<uint64_t>(
      divideCeil(Size, DL.getTypeAllocSize(Element).getFixedValue()), 1);
  Type *T = Count == 1 && !Declared->isArrayTy()
                ? Element
                : ArrayType::get(Element, Count);
  if (auto *Alloca = dyn_cast<AllocaInst>(Variable)) {
    BasicBlock::iterator Place = Alloca->getFunction()->front().begin();
    if (Alloca->isStaticAlloca())
      Place = Alloca->getIterator();
    auto *New = new AllocaInst(T, Alloca->getAddressSpace(), "", Place);
    New->setDebugLoc(Alloca->getDebugLoc());
    return New;
  }
  auto *Old = cast<GlobalVariable>(Variable);
  Constant *Initial = nullptr;
  if (Old->hasInitializer())
    if (Error E =
            convertInitializer(Old->getInitializer(), T).moveInto(Initial))
      return E;
  return new GlobalVariable(M, T, Old->isConstant(), Old->getLinkage(), Initial,
                            "", Old, GlobalValue::NotThreadLocal,
                            Old->getAddressSpace());
}

/// Makes \p Array count elements of the new type.
Error Flattener::resize(SpecializedArray &Array, Type *Element) const {
  uint64_t Old = Declared->isArrayTy()
                     ? DL.getTypeAllocSize(Declared->getArrayElementType())
                     : Size;
  uint64_t New = DL.getTypeAllocSize(Element);
  if (Array.Scale * Old % New != 0)
    return atSourceOf(
        *Variable,
        makeError(unsupported("unsupported access to '{0}': a specialization "
                              "constant sizes it, so it cannot be read or "
                              "written in units larger than its elements"),
                  Array.Variable));
  Array.Scale = Array.Scale * Old / New;
  Array.Extra = divideCeil(Array.Extra * Old, New);
  return Error::success();
}

Error Flattener::run() {
  if (Error E = findAccesses())
    return E;
  Expected<Type *> Element = chooseElement();
  if (!Element)
    return Element.takeError();
  auto Specialized = find_if(IF.SpecializedArrays, [&](const auto &Array) {
    return isa<GlobalVariable>(Variable) &&
           Array.Variable == Variable->getName();
  });
  bool IsBounded = Specialized == IF.SpecializedArrays.end();
  if (!IsBounded)
    if (Error E = resize(*Specialized, *Element))
      return E;

  Expected<Value *> New = createVariable(*Element);
  if (!New)
    return New.takeError();
  (*New)->takeName(Variable);
  for (Use *U : PayloadOperands)
    U->set(*New);
  // An index may be the result of another access, which is about to be
  // replaced.
  SmallVector<WeakTrackingVH, 16> Indices;
  for (const VariableAccess &A : Accesses)
    Indices.emplace_back(A.At.Index);
  for (auto [A, Index] : zip_equal(Accesses, Indices)) {
    A.At.Index = Index;
    rewriteAccess(A, *New, IsBounded);
  }

  for (Instruction *Pointer : reverse(Pointers))
    Pointer->eraseFromParent();
  if (auto *Global = dyn_cast<GlobalVariable>(Variable)) {
    Global->removeDeadConstantUsers();
    Global->eraseFromParent();
  } else {
    cast<Instruction>(Variable)->eraseFromParent();
  }
  return Error::success();
}

Expected<bool> legalize::flattenVariables(Module &M, Interface &IF) {
  SmallVector<Value *, 8> Variables;
  for (GlobalVariable &Global : M.globals()) {
    Global.removeDeadConstantUsers();
    if (!Global.use_empty() || isPayload(&Global))
      Variables.push_back(&Global);
  }
  append_range(Variables, findInstructions(M, [](Instruction &I) {
                 return isa<AllocaInst>(I);
               }));

  bool Changed = false;
  for (Value *Variable : Variables) {
    Flattener Work(M, IF, Variable);
    if (Error E = Work.measure())
      return E;
    if (isLegal(Variable))
      continue;
    if (Error E = Work.run())
      return E;
    Changed = true;
  }
  if (Changed)
    eraseDeadCode(M);
  return Changed;
}

PreservedAnalyses FlattenVariablesPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  return runStep(flattenVariables, M, AM);
}
