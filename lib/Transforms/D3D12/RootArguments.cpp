//===- RootArguments.cpp - The memory that holds root arguments -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the buffer of root arguments, and loads from it. Arguments are
/// aligned only to words, so they are read one word at a time.
///
//===----------------------------------------------------------------------===//

#include "RootArguments.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using Kind = RootSignature::Kind;

constexpr unsigned WordSize = 4;
constexpr unsigned WordShift = 2;

/// The layout is for the reflection: an array of words for each parameter.
void RootArguments::declare() {
  static constexpr const char *Prefixes[] = {"table", "constants", "address"};
  const unsigned Word = IF.Types.size();
  IF.Types.emplace_back().Scalar = ScalarType::U32;
  DataType Struct;
  Struct.Kind = DataKind::Struct;
  Struct.Name = Signature.IsLocal ? "LocalRootArguments" : "RootArguments";
  for (const auto [Number, P] : enumerate(Signature.Parameters)) {
    if (P.Size == 0)
      continue;
    Struct.Members.push_back(
        {Prefixes[static_cast<unsigned>(P.Kind)] + utostr(Number), P.Offset,
         static_cast<unsigned>(IF.Types.size())});
    DataType &Array = IF.Types.emplace_back();
    Array.Kind = DataKind::Array;
    Array.Element = Word;
    Array.Stride = WordSize;
    Array.Length = P.Size / WordSize;
  }

  Index = IF.Resources.size();
  Resource &R = IF.Resources.emplace_back();
  R.Descriptor =
      Signature.IsLocal ? Descriptor::ShaderRecord : Descriptor::PushConstants;
  R.Slot = Name;
  if (!Signature.IsLocal)
    R.Origin = SlotOrigin::RootArguments;
  R.Size =
      Signature.Parameters.back().Offset + Signature.Parameters.back().Size;
  R.Layout = IF.Types.size();
  IF.Types.push_back(std::move(Struct));
}

Value *RootArguments::loadWord(ShaderBuilder &B, unsigned Parameter,
                               Value *Word) {
  const RootSignature::Parameter &P = Signature.Parameters[Parameter];
  const unsigned Count = P.Size / WordSize;
  const auto *Known = dyn_cast<ConstantInt>(Word);
  if (Count == 0 || (Known && Known->uge(Count)))
    return B.getIndex(0);
  if (Index == Unassigned)
    declare();
  Value *Handle = B.createResourceHandle(IF, Index);
  if (Known)
    return B.createBufferLoad(B.getInt32Ty(), Handle, B.getIndex(0), 0,
                              P.Offset + Known->getZExtValue() * WordSize);
  Word = B.createMath(Intrinsic::umin, {Word, B.getIndex(Count - 1)});
  return B.createBufferLoad(B.getInt32Ty(), Handle, Word, WordSize, P.Offset);
}

Value *RootArguments::loadScalar(ShaderBuilder &B, unsigned Parameter, Type *Ty,
                                 Value *Byte) {
  const unsigned Bits = Ty->getScalarSizeInBits();
  Value *Word = B.CreateLShr(Byte, WordShift);
  Value *V = loadWord(B, Parameter, Word);
  if (Bits > WordSize * CHAR_BIT) {
    Value *High = loadWord(B, Parameter, B.CreateAdd(Word, B.getIndex(1)));
    V = B.createVector({V, High});
  } else if (Bits < WordSize * CHAR_BIT) {
    Value *Shift =
        B.CreateMul(B.CreateAnd(Byte, WordSize - 1), B.getIndex(CHAR_BIT));
    V = B.CreateTrunc(B.CreateLShr(V, Shift), B.getIntNTy(Bits));
  }
  return B.CreateBitCast(V, Ty);
}

Value *RootArguments::loadTableStart(ShaderBuilder &B, unsigned Parameter) {
  return loadWord(B, Parameter, B.getIndex(0));
}

Value *RootArguments::loadAddress(ShaderBuilder &B, unsigned Parameter) {
  return loadScalar(B, Parameter, B.getInt64Ty(), B.getIndex(0));
}

Value *RootArguments::loadConstants(ShaderBuilder &B, unsigned Parameter,
                                    const BufferLoadOp &Load) {
  Type *Ty = Load.getType()->getScalarType();
  Value *Start = B.CreateMul(Load.getIndex(), B.getInt32(Load.getStride()));
  SmallVector<Value *, 4> Components;
  for (unsigned I = 0; I != getWidth(Load.getType()); ++I) {
    const unsigned Offset =
        Load.getOffset() + I * Ty->getScalarSizeInBits() / CHAR_BIT;
    Components.push_back(
        loadScalar(B, Parameter, Ty, B.CreateAdd(Start, B.getInt32(Offset))));
  }
  return B.createVector(Components);
}
