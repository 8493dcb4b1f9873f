//===- BitString.cpp - Repacks bits ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads values of one type from the bits of values of other types.
///
//===----------------------------------------------------------------------===//

#include "BitString.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::legalize;

void BitString::append(Value *V) {
  unsigned Bits = V->getType()->getScalarSizeInBits();
  for (unsigned I = 0, E = getWidth(V->getType()); I != E; ++I) {
    Value *Scalar = B.createComponent(V, I);
    for (unsigned Done = 0; Done < Bits; Done += WordBits)
      Chunks.push_back({Scalar, Done / WordBits, Size + Done,
                        std::min(WordBits, Bits - Done)});
    Size += Bits;
  }
}

void BitString::appendWord(Value *Word, unsigned Width) {
  Chunks.push_back({Word, 0, Size, Width, Word});
  Size += Width;
}

/// The first chunk that ends after \p Offset.
BitString::Chunk *BitString::findChunk(unsigned Offset) {
  return partition_point(
      Chunks, [&](const Chunk &C) { return C.Offset + C.Width <= Offset; });
}

Value *BitString::toWord(const Chunk &C) {
  Type *T = C.Scalar->getType();
  Type *Word = B.getInt32Ty();
  unsigned Bits = T->getScalarSizeInBits();
  if (Bits == 2 * WordBits && !isa<ConstantInt>(C.Scalar))
    return B.createComponent(B.CreateBitCast(C.Scalar, withWidth(Word, 2)),
                             C.Index);
  if (T->isHalfTy())
    return B.CreateBitCast(B.createVector({C.Scalar, ConstantFP::getZero(T)}),
                           Word);
  Value *Integer = B.CreateBitCast(C.Scalar, B.getIntNTy(Bits));
  if (C.Index)
    Integer = B.CreateLShr(Integer, uint64_t(C.Index) * WordBits);
  return B.CreateZExtOrTrunc(Integer, Word);
}

Value *BitString::getWord(unsigned Offset, unsigned Width) {
  Value *Result = nullptr;
  unsigned End = Offset + Width;
  for (Chunk *C = findChunk(Offset); C != Chunks.end() && C->Offset < End;
       ++C) {
    if (!C->Word)
      C->Word = toWord(*C);
    Value *Part = C->Word;
    if (C->Offset < Offset)
      Part = B.CreateLShr(Part, Offset - C->Offset);
    else if (C->Offset > Offset)
      Part = B.CreateShl(Part, C->Offset - Offset);
    if (C->Offset + C->Width > End && Width < WordBits)
      Part = B.CreateAnd(Part, maskTrailingOnes<uint32_t>(Width));
    Result = Result ? B.CreateOr(Result, Part) : Part;
  }
  return Result ? Result : B.getInt32(0);
}

Value *BitString::getScalar(unsigned Offset, Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  Chunk *C = findChunk(Offset);
  if (C != Chunks.end() && C->Offset == Offset && C->Index == 0 &&
      C->Scalar->getType()->getScalarSizeInBits() == Bits &&
      C->Width == std::min(Bits, WordBits))
    return B.CreateBitCast(C->Scalar, T);

  if (Bits == 1)
    return B.CreateIsNotNull(getWord(Offset, 1));
  // These ignore the bits above their own, so those need no mask.
  Value *Low = getWord(Offset);
  if (T->isHalfTy())
    return B.createComponent(B.CreateBitCast(Low, withWidth(T, 2)), 0);
  if (Bits == 2 * WordBits)
    return B.CreateBitCast(B.createVector({Low, getWord(Offset + WordBits)}),
                           T);
  Type *Integer = B.getIntNTy(Bits);
  Value *Result = B.CreateZExtOrTrunc(Low, Integer);
  for (unsigned Done = WordBits; Done < Bits; Done += WordBits) {
    Value *Word = B.CreateZExt(getWord(Offset + Done), Integer);
    Result = B.CreateOr(Result, B.CreateShl(Word, Done));
  }
  return B.CreateBitCast(Result, T);
}

Value *BitString::get(unsigned Offset, Type *T) {
  Type *Scalar = T->getScalarType();
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0, E = getWidth(T); I != E; ++I)
    Components.push_back(
        getScalar(Offset + I * T->getScalarSizeInBits(), Scalar));
  if (T->isVectorTy() && Components.size() == 1)
    return B.CreateInsertElement(T, Components[0], B.getInt32(0));
  return B.createVector(Components);
}
