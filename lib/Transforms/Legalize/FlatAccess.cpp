//===- FlatAccess.cpp - Accesses to a flat variable -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites an access as accesses to the elements of a flattened variable. It
/// is cut into *pieces*, each of which lies within one element.
///
//===----------------------------------------------------------------------===//

#include "FlatAccess.h"
#include "BitString.h"
#include "Steps.h"
#include "shaderopt/IR/Variables.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

namespace {

class AccessRewriter {
public:
  AccessRewriter(const VariableAccess &Access, Value *Variable, bool IsBounded)
      : Access(Access), Variable(Variable), IsBounded(IsBounded), B(Access.I),
        Array(dyn_cast<ArrayType>(getVariableType(Variable))),
        Element(Array ? Array->getElementType() : getVariableType(Variable)),
        ElementSize(Access.I->getDataLayout().getTypeAllocSize(Element)) {}

  void run();

private:
  /// An element, and a byte in it.
  struct ElementByte {
    Value *Pointer;
    Value *Byte;
  };

  ElementByte locate(unsigned Offset);
  Value *loadPiece(ElementByte At, unsigned Size);
  void storePiece(ElementByte At, BitString &Bits, unsigned Offset,
                  unsigned Size);
  void mergePiece(ElementByte At, Value *Piece, unsigned Size);
  Value *getShift(ElementByte At);

  const VariableAccess &Access;
  Value *Variable;
  bool IsBounded;
  ShaderBuilder B;
  ArrayType *Array;
  Type *Element;
  unsigned ElementSize;
  /// The part of each piece's address that is not constant.
  Value *Scaled = nullptr;
};

} // namespace

/// Finds byte \p Offset of the access.
AccessRewriter::ElementByte AccessRewriter::locate(unsigned Offset) {
  const ByteAddress &At = Access.At;
  bool IsWhole = At.Stride % ElementSize == 0;
  if (At.Index && !Scaled)
    Scaled = B.CreateMul(
        At.Index, B.getInt32(IsWhole ? At.Stride / ElementSize : At.Stride));

  uint32_t Bytes = At.Offset + Offset;
  // The constant may be negative, where the index makes up for that.
  Value *Index =
      B.getInt32(divideFloorSigned(int32_t(Bytes), int32_t(ElementSize)));
  Value *Byte = B.getInt32(Bytes % ElementSize);
  if (!IsWhole) {
    Value *Address = B.CreateAdd(Scaled, B.getInt32(Bytes));
    Index = B.CreateLShr(Address, Log2_32(ElementSize));
    if (Access.Alignment.value() < ElementSize)
      Byte = B.CreateAnd(Address, ElementSize - 1);
    else
      Byte = B.getInt32(Offset % ElementSize);
  } else if (Scaled) {
    Index = B.CreateAdd(Scaled, Index);
  }
  if (!Array)
    return {Variable, Byte};

  // Such an access is undefined, and GLSL would not even compile it.
  if (auto *Known = dyn_cast<ConstantInt>(Index);
      Known && IsBounded && Known->uge(Array->getNumElements()))
    Index = B.getInt32(0);
  return {B.Insert(GetElementPtrInst::Create(Array, Variable,
                                             {B.getInt32(0), Index})),
          Byte};
}

Value *AccessRewriter::getShift(ElementByte At) {
  return B.CreateZExtOrTrunc(B.CreateShl(At.Byte, Log2_32(CHAR_BIT)),
                             B.getIntNTy(ElementSize * CHAR_BIT));
}

Value *AccessRewriter::loadPiece(ElementByte At, unsigned Size) {
  Value *Whole = B.CreateLoad(Element, At.Pointer);
  if (Size == ElementSize)
    return Whole;
  Value *Shift = getShift(At);
  Value *Piece = B.CreateLShr(B.CreateBitCast(Whole, Shift->getType()), Shift);
  return B.CreateTrunc(Piece, B.getIntNTy(Size * CHAR_BIT));
}

/// Stores part of an element.
void AccessRewriter::mergePiece(ElementByte At, Value *Piece, unsigned Size) {
  Value *Shift = getShift(At);
  Type *Integer = Shift->getType();
  Value *Ones = ConstantInt::get(Integer, maxUIntN(uint64_t(Size) * CHAR_BIT));
  Value *Kept = B.CreateNot(B.CreateShl(Ones, Shift));
  Value *New = B.CreateShl(B.CreateZExt(Piece, Integer), Shift);
  if (isSharedMemory(Variable)) {
    // Other invocations may be writing the element's other bytes.
    B.createSharedAtomic(At.Pointer, AtomicKind::And, Kept);
    B.createSharedAtomic(At.Pointer, AtomicKind::Or, New);
    return;
  }
  Value *Old = B.CreateBitCast(B.CreateLoad(Element, At.Pointer), Integer);
  B.CreateStore(
      B.CreateBitCast(B.CreateOr(B.CreateAnd(Old, Kept), New), Element),
      At.Pointer);
}

void AccessRewriter::storePiece(ElementByte At, BitString &Bits,
                                unsigned Offset, unsigned Size) {
  if (Size == ElementSize)
    B.CreateStore(Bits.get(Offset * CHAR_BIT, Element), At.Pointer);
  else
    mergePiece(At, Bits.get(Offset * CHAR_BIT, B.getIntNTy(Size * CHAR_BIT)),
               Size);
}

void AccessRewriter::run() {
  Instruction &I = *Access.I;
  auto *Store = dyn_cast<StoreInst>(&I);
  if (auto *Atomic = dyn_cast<SharedAtomicOp>(&I)) {
    replace(I, B.createSharedAtomic(locate(0).Pointer, Atomic->getKind(),
                                    Atomic->getValue(), Atomic->getExpected()));
    return;
  }
  if (Access.Type == Element && Access.Alignment.value() >= ElementSize) {
    Value *Pointer = locate(0).Pointer;
    if (Store)
      B.CreateStore(Store->getValueOperand(), Pointer);
    replace(I, Store ? nullptr : B.CreateLoad(Element, Pointer));
    return;
  }

  BitString Bits(B);
  if (Store)
    Bits.append(Store->getValueOperand());
  unsigned Total = I.getDataLayout().getTypeStoreSize(Access.Type);
  unsigned Largest = std::min<uint64_t>(ElementSize, Access.Alignment.value());
  for (unsigned Offset = 0, Size; Offset < Total; Offset += Size) {
    Size = std::min(Largest, llvm::bit_floor(Total - Offset));
    ElementByte At = locate(Offset);
    if (Store)
      storePiece(At, Bits, Offset, Size);
    else
      Bits.append(loadPiece(At, Size));
  }
  replace(I, Store ? nullptr : Bits.get(0, Access.Type));
}

void legalize::rewriteAccess(const VariableAccess &Access, Value *Variable,
                             bool IsBounded) {
  AccessRewriter(Access, Variable, IsBounded).run();
}
