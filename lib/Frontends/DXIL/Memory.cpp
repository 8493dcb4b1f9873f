//===- Memory.cpp - Lowers variables and pointers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the variables in private and groupshared memory, and accesses them
/// one scalar at a time. The indices are left for `shader-guard-indices` to
/// guard.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/IR/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

/// DXIL's address spaces for groupshared memory, and for what was DXBC's
/// immediate constant buffer.
constexpr unsigned GroupSharedSpace = 3, ImmediateSpace = 5;
constexpr unsigned WordSize = 4;

Type *Lowering::getMemoryType(Type *Ty) {
  if (Type *Mapped = getLayout(Ty).Ty)
    return Mapped;
  if (Type *Mapped = getHandleMemoryType(Ty))
    return Mapped;
  fail(ErrorKind::Limit,
       "a variable is past the limit of " + Twine(MaxScalars) +
           " scalars, or holds something other than numbers or handles");
  return B.getInt32Ty();
}

GlobalVariable *Lowering::createPayload(AddressSpace Space, uint64_t Size) {
  // A triangle's attributes are its barycentrics.
  const bool AreAttributes =
      Space == HitAttributeSpace || Space == HitObjectAttributeSpace;
  Type *Word = AreAttributes ? B.getFloatTy() : B.getInt32Ty();
  const uint64_t Words = std::max<uint64_t>(divideCeil(Size, WordSize), 1);
  return B.createGlobal(ArrayType::get(Word, Words), Space,
                        AreAttributes ? "attributes" : "payload");
}

/// The type of the variable, or the part of one, that \p Pointer points to.
static Type *getObjectType(Value *Pointer) {
  if (auto *Element = dyn_cast<GetElementPtrInst>(Pointer))
    return Element->getResultElementType();
  return getVariableType(Pointer);
}

uint64_t Lowering::getObjectSize(Value *Pointer) {
  Type *Ty = getObjectType(Pointer);
  return Ty ? B.getModule().getDataLayout().getTypeAllocSize(Ty) : 0;
}

void Lowering::copyPayload(GlobalVariable *Payload, Value *Data, bool Back) {
  Type *Ty = getObjectType(Data);
  if (!Ty || getObjectSize(Data) > getObjectSize(Payload))
    fail("its payload is not a variable, or is too large");
  else
    spend(getLayout(Ty).NumScalars);
  if (failed())
    return;
  SmallVector<Value *, 16> Values;
  forEachScalar(Ty, Back ? Payload : Data, [&](Type *Scalar, Value *From) {
    Values.push_back(B.CreateLoad(Scalar, From));
  });
  ArrayRef<Value *> Rest = Values;
  forEachScalar(Ty, Back ? Data : Payload, [&](Type *, Value *To) {
    B.CreateStore(Rest.consume_front(), To);
  });
}

void Lowering::placeInTaskPayload(bc::ValueID ID) {
  if (!TaskPayload)
    TaskPayload = createPayload(TaskPayloadSpace, Shader->PayloadSize);
  const bc::Value &V = Source.Values[ID];
  if (V.Kind == bc::ValueKind::Variable &&
      V.Ty->getPointerAddressSpace() == GroupSharedSpace)
    Slots[ID] = Slot::plain(TaskPayload);
}

/// The HLSL name within a mangled one, if it is safe to give to LLVM.
static StringRef getPlainName(StringRef Name) {
  Name.consume_front("\1?");
  return Name.take_while([](char C) { return isAlnum(C) || C == '_'; });
}

Slot Lowering::declareVariable(const bc::Variable &V) {
  if (V.Name == "dx.break.cond")
    return {Slot::BreakWord};
  if (getHandleMemoryType(V.Ty))
    fail("the global '" + getPlainName(V.Name) +
         "' holds handles, which only a local variable can");
  Type *Ty = getMemoryType(V.Ty);
  // Entry points that are still to come must keep their names.
  const StringRef Name = P.IsLibrary ? "" : getPlainName(V.Name);
  const unsigned Space = Source.Values[V.ID].Ty->getPointerAddressSpace();
  if (Space == GroupSharedSpace && hasWorkgroup(IF.Stage))
    return Slot::plain(B.createGlobal(Ty, WorkgroupSpace, Name));
  if ((Space != PrivateSpace && Space != ImmediateSpace) ||
      V.Initializer == bc::None)
    fail("the variable '" + getPlainName(V.Name) +
         "' is not defined, or this stage has no such memory");
  if (failed())
    return {};
  Constant *Initial = convertData(getData(V.Initializer), Ty);
  return Slot::plain(V.IsConstant
                         ? B.createTable(Initial, Name)
                         : B.createGlobal(Ty, PrivateSpace, Name, Initial));
}

/// A library's array of resources may have several dimensions.
Slot Lowering::indexSymbol(Slot S, Type *Ty, ArrayRef<bc::ValueID> Indices) {
  const auto CountResources = [](Type *Ty) {
    uint32_t Count = 1;
    for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
      Count *= Ty->getArrayNumElements();
    return Count;
  };
  for (const bc::ValueID ID : Indices) {
    Value *Index = B.CreateSExtOrTrunc(get(ID), B.getInt32Ty());
    S.V = B.CreateAdd(S.V, B.CreateMul(Index, B.getInt32(CountResources(Ty))));
    if (!Ty->isArrayTy())
      break;
    Ty = Ty->getArrayElementType();
  }
  S.NonUniform |=
      Source.getAttachment(*Current.Instruction, "dx.nonuniform") != bc::None;
  return S;
}

/// Moves a pointer to an element of an array of \p Ty by \p Offset elements.
Value *Lowering::offsetPointer(Value *Pointer, Type *Ty, Value *Offset) {
  Type *Indexed = getVariableType(Pointer);
  SmallVector<Value *, 4> Indices(2, B.getIndex(0));
  if (auto *Element = dyn_cast<GetElementPtrInst>(Pointer)) {
    Pointer = Element->getPointerOperand();
    Indexed = Element->getSourceElementType();
    Indices.assign(Element->idx_begin(), Element->idx_end());
  }
  auto *ArrayTy = Indexed && Indices.size() >= 2
                      ? dyn_cast<ArrayType>(GetElementPtrInst::getIndexedType(
                            Indexed, ArrayRef(Indices).drop_back()))
                      : nullptr;
  if (!ArrayTy || ArrayTy->getElementType() != Ty) {
    fail("pointer arithmetic needs a pointer that is known to point into an "
         "array");
    return Pointer;
  }
  Indices.back() =
      B.CreateAdd(Indices.back(), B.CreateSExtOrTrunc(Offset, B.getInt32Ty()));
  return B.CreateGEP(Indexed, Pointer, Indices);
}

Slot Lowering::getAddress(Type *Ty, ArrayRef<bc::ValueID> Operands) {
  const Slot Base = getSlot(Operands[0]);
  if (Base.Kind == Slot::Symbol)
    return indexSymbol(Base, Ty, Operands.drop_front());
  if (Base.Kind != Slot::Plain || Operands.size() == 1)
    return Base;
  Ty = getMemoryType(Ty);
  Value *Pointer = Base.V;
  // LLVM folds element 5 of an array of 4 to element 1 of the array after it.
  Value *Carry = nullptr;
  if (Source.getInteger(Operands[1]) != 0U && !failed()) {
    if (Ty->isArrayTy() && Operands.size() > 2 &&
        getVariableType(Pointer) == Ty)
      Carry = B.CreateMul(B.CreateSExtOrTrunc(get(Operands[1]), B.getInt32Ty()),
                          B.getInt32(Ty->getArrayNumElements()));
    else
      Pointer = offsetPointer(Pointer, Ty, get(Operands[1]));
  }
  if (failed() || Operands.size() == 2)
    return Slot::plain(Pointer);

  SmallVector<Value *, 4> Indices = {B.getIndex(0)};
  Type *Member = Ty;
  for (const bc::ValueID ID : Operands.drop_front(2)) {
    Value *Index = get(ID);
    if (Member->isArrayTy())
      Index = B.CreateSExtOrTrunc(Index, B.getInt32Ty());
    if (Carry)
      Index = B.CreateAdd(Index, std::exchange(Carry, nullptr));
    Indices.push_back(Index);
    Member = GetElementPtrInst::getTypeAtIndex(Member, Index);
  }
  return Slot::plain(B.CreateGEP(Ty, Pointer, Indices));
}

/// Visits the scalars of the source's type \p Ty, with a pointer to each.
void Lowering::forEachScalar(Type *Ty, Value *Pointer,
                             function_ref<void(Type *, Value *)> Fn) {
  Type *Mapped = getLayout(Ty).Ty;
  if (!Mapped->isAggregateType())
    return Fn(Ty, Pointer);
  const uint64_t Count = Mapped->isArrayTy() ? Mapped->getArrayNumElements()
                                             : Mapped->getStructNumElements();
  for (uint64_t I = 0; I != Count; ++I)
    if (Type *Member = GetElementPtrInst::getTypeAtIndex(Ty, I);
        getLayout(Member).NumScalars != 0)
      forEachScalar(
          Member, B.CreateGEP(Mapped, Pointer, {B.getIndex(0), B.getIndex(I)}),
          Fn);
}

void Lowering::lowerLoad(const bc::Instruction &I) {
  const Slot From = getSlot(I.Operands[0]);
  const bool IsHandle = I.MemoryTy->isStructTy() && From.Kind == Slot::Symbol;
  if (IsHandle || (From.Kind == Slot::BreakWord && I.MemoryTy->isIntegerTy()))
    return define(I.Result, From);
  if (From.Kind == Slot::Plain && I.MemoryTy->isStructTy() &&
      getHandleMemoryType(I.MemoryTy))
    return define(I.Result, loadHandle(From.V));
  if (From.Kind != Slot::Plain || !isSplittable(I.MemoryTy)) {
    fail("a load must read a scalar, a vector or a small aggregate of numbers");
    return;
  }
  SmallVector<Value *, 4> Values;
  forEachScalar(I.MemoryTy, From.V, [&](Type *Ty, Value *Pointer) {
    Value *V = B.CreateLoad(getLayout(Ty).Ty, Pointer);
    Values.push_back(Ty->isIntegerTy(1) ? B.CreateIsNotNull(V) : V);
  });
  defineParts(I.Result, Values);
}

Value *Lowering::getWritablePointer(bc::ValueID ID) {
  Value *Pointer = get(ID);
  if (auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Pointer));
      Variable && (Variable->isConstant() ||
                   (Variable == TaskPayload && IF.Stage == Stage::Mesh)))
    fail("it writes to a constant");
  return Pointer;
}

void Lowering::lowerStore(const bc::Instruction &I) {
  const bc::Value &Stored = Source.Values[I.Operands[0]];
  // This is how DXC ends a lifetime for older validators.
  if (Stored.Kind == bc::ValueKind::Undef && Stored.Ty->isAggregateType())
    return;
  Value *To = getWritablePointer(I.Operands[1]);
  if (getHandleMemoryType(Stored.Ty)) {
    // A constant handle is null or undefined, so valid code never uses it.
    if (!Stored.isConstant() && !failed())
      storeHandle(getSlot(I.Operands[0]), To);
    return;
  }
  // One store of a constant array is shorter than one for each element.
  constexpr uint64_t MaxSplitConstant = 64;
  if (Stored.isConstant() &&
      (!isSplittable(Stored.Ty) ||
       getLayout(Stored.Ty).NumScalars > MaxSplitConstant)) {
    Type *Ty = getMemoryType(Stored.Ty);
    if (!failed())
      B.CreateStore(convertData(getData(I.Operands[0]), Ty), To);
    return;
  }
  SmallVector<Value *, 4> Values;
  getParts(I.Operands[0], Values);
  if (failed())
    return;
  ArrayRef<Value *> Rest = Values;
  forEachScalar(Stored.Ty, To, [&](Type *Ty, Value *Pointer) {
    Value *V = Rest.consume_front();
    B.CreateStore(Ty->isIntegerTy(1) ? B.CreateZExt(V, B.getInt32Ty()) : V,
                  Pointer);
  });
}

static AtomicKind getAtomicKind(AtomicRMWInst::BinOp Op) {
  switch (Op) {
  case AtomicRMWInst::Xchg:
    return AtomicKind::Exchange;
  case AtomicRMWInst::And:
    return AtomicKind::And;
  case AtomicRMWInst::Or:
    return AtomicKind::Or;
  case AtomicRMWInst::Xor:
    return AtomicKind::Xor;
  case AtomicRMWInst::Max:
    return AtomicKind::SMax;
  case AtomicRMWInst::Min:
    return AtomicKind::SMin;
  case AtomicRMWInst::UMax:
    return AtomicKind::UMax;
  case AtomicRMWInst::UMin:
    return AtomicKind::UMin;
  default:
    return AtomicKind::Add;
  }
}

/// DXIL writes `seq_cst`, but Direct3D's atomics order nothing else.
void Lowering::lowerAtomic(const bc::Instruction &I) {
  Value *Pointer = getWritablePointer(I.Operands[0]);
  if (!is_contained({WorkgroupSpace, TaskPayloadSpace},
                    Pointer->getType()->getPointerAddressSpace()))
    fail("an atomic instruction needs a pointer to groupshared memory");
  Value *V = get(I.Operands.back());
  if (I.Opcode == Instruction::AtomicCmpXchg) {
    Value *Compared = get(I.Operands[1]);
    Value *Old =
        B.createSharedAtomic(Pointer, AtomicKind::CompareExchange, V, Compared);
    const bool WantsFlag = Source.Values[I.Result].UsedParts > 1;
    return defineParts(
        I.Result, {Old, WantsFlag ? B.CreateICmpEQ(Old, Compared) : nullptr});
  }
  const auto Op = static_cast<AtomicRMWInst::BinOp>(I.Variant);
  if (Op == AtomicRMWInst::Sub)
    V = B.CreateNeg(V);
  define(I.Result,
         Slot::plain(B.createSharedAtomic(Pointer, getAtomicKind(Op), V)));
}

void Lowering::lowerMemory(const bc::Instruction &I) {
  switch (I.Opcode) {
  case Instruction::Alloca:
    return define(I.Result, Slot::plain(Start.append(B, [&] {
                    return B.CreateAlloca(getMemoryType(I.MemoryTy));
                  })));
  case Instruction::GetElementPtr:
    return define(I.Result, getAddress(I.MemoryTy, I.Operands));
  case Instruction::Load:
    return lowerLoad(I);
  case Instruction::Store:
    return lowerStore(I);
  default:
    return lowerAtomic(I);
  }
}
