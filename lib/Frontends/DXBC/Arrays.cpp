//===- Arrays.cpp - Indexable temps, constants and shared memory ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers indexable temps, the immediate constant buffer and shared memory to
/// LLVM variables.
///
//===----------------------------------------------------------------------===//

#include "Arrays.h"
#include "Spellings.h"
#include "shaderopt/IR/Bounds.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

static constexpr unsigned WordSize = sizeof(uint32_t);
/// Four times Direct3D's limit on temps, and twice its limit on shared memory.
static constexpr unsigned MaxArrayRegisters = 4 * MaxTemps;
static constexpr unsigned MaxSharedBytes = 64 * 1024;

static bool isLikelyFloat(uint32_t Bits) {
  constexpr float Least = 1e-20F, Greatest = 1e20F;
  const float Magnitude = std::fabs(bit_cast<float>(Bits));
  return Magnitude > Least && Magnitude < Greatest;
}

bool dxbc::looksLikeFloat(const Value *V) {
  const auto *C = dyn_cast<ConstantInt>(V);
  return C && isLikelyFloat(C->getZExtValue());
}

Value *Arrays::getElement(GlobalVariable *Array, Value *Index) {
  return B.CreateGEP(Array->getValueType(), Array, {B.getIndex(0), Index});
}

Value *Arrays::loadElement(GlobalVariable *Array, Value *Index) {
  return B.CreateLoad(Array->getValueType()->getArrayElementType(),
                      getElement(Array, Index));
}

//===----------------------------------------------------------------------===//
// Indexable temps
//===----------------------------------------------------------------------===//

void Arrays::declareTemp(const Statement &S) {
  const uint32_t Length = S.Words[1];
  if (Length > MaxArrayRegisters - NumTempRegisters)
    return Ctx.fail(
        pastLimit("the indexable temps exceed the limit of {0} registers"),
        MaxArrayRegisters);
  NumTempRegisters += Length;
  Temps.try_emplace(S.Words[0], Temp{std::max(Length, 1u)});
}

Arrays::Temp *Arrays::findTemp(uint32_t ID) {
  const auto Found = Temps.find(ID);
  if (Found != Temps.end())
    return &Found->second;
  Ctx.fail("x{0} is not declared; it needs a dcl_indexableTemp", ID);
  return nullptr;
}

GlobalVariable *Arrays::getColumn(Temp &X, uint32_t ID, unsigned Lane,
                                  Type *T) {
  if (!X.Storage[Lane])
    X.Storage[Lane] =
        B.createGlobal(ArrayType::get(T, X.Length), PrivateSpace,
                       "x" + Twine(ID) + "_" + Twine(ComponentLetters[Lane]));
  return X.Storage[Lane];
}

Lanes Arrays::loadTemp(uint32_t ID, Value *Index, unsigned Mask, Type *T) {
  Lanes Values;
  Values.fill(B.getIndex(0));
  Temp *X = findTemp(ID);
  if (!X)
    return Values;
  forEachLane(Mask, [&](unsigned Lane) {
    Values[Lane] = loadElement(getColumn(*X, ID, Lane, T ? T : Ctx.F32), Index);
  });
  return Values;
}

void Arrays::storeTemp(uint32_t ID, Value *Index, const Lanes &Values) {
  Temp *X = findTemp(ID);
  if (!X)
    return;
  for (auto [Lane, V] : enumerate(Values)) {
    if (!V)
      continue;
    const bool IsFloat = V == B.getIndex(0) || looksLikeFloat(V);
    GlobalVariable *Column =
        getColumn(*X, ID, Lane, IsFloat ? Ctx.F32 : V->getType());
    Value *Word = Ctx.as(V, Column->getValueType()->getArrayElementType());
    B.CreateStore(Word, getElement(Column, Index));
  }
}

//===----------------------------------------------------------------------===//
// The immediate constant buffer
//===----------------------------------------------------------------------===//

void Arrays::declareConstants(const Statement &S) {
  if (!Constants.empty())
    return Ctx.fail("a shader can have only one immediate constant buffer");
  if (S.Words.size() / NumComponents > MaxArrayRegisters)
    return Ctx.fail(pastLimit("it exceeds the limit of {0} rows"),
                    MaxArrayRegisters);
  Constants = S.Words;
}

GlobalVariable *Arrays::getConstantColumn(unsigned Lane, Type *T) {
  if (ConstantColumns[Lane])
    return ConstantColumns[Lane];
  SmallVector<uint32_t, 64> Words;
  for (size_t N = Lane; N < Constants.size(); N += NumComponents)
    Words.push_back(Constants[N]);
  // Use floats only if every word looks like one, since a target may not
  // preserve the bits of an integer in a float.
  const bool IsFloat = T != Ctx.I32 && all_of(Words, [](uint32_t Word) {
                         return Word == 0 || isLikelyFloat(Word);
                       });
  Constant *Data = IsFloat ? ConstantDataArray::getFP(Ctx.F32, Words)
                           : ConstantDataArray::get(B.getContext(), Words);
  return ConstantColumns[Lane] =
             B.createTable(Data, "icb_" + Twine(ComponentLetters[Lane]));
}

Lanes Arrays::loadConstants(Value *Index, unsigned Mask, Type *T) {
  const unsigned NumRows = Constants.size() / NumComponents;
  const auto *Fixed = dyn_cast<ConstantInt>(Index);
  Lanes Values = {};
  forEachLane(Mask, [&](unsigned Lane) {
    if (NumRows == 0 || (Fixed && Fixed->uge(NumRows)))
      Values[Lane] = B.getIndex(0);
    else if (!Fixed)
      Values[Lane] = loadElement(getConstantColumn(Lane, T), Index);
    else
      Values[Lane] =
          B.getIndex(Constants[Fixed->getZExtValue() * NumComponents + Lane]);
  });
  return Values;
}

//===----------------------------------------------------------------------===//
// Shared memory
//===----------------------------------------------------------------------===//

void Arrays::declareShared(const Statement &S) {
  const Operand &Op = S.Operands.front();
  const bool IsRaw = S.opcode() == Opcode::DclSharedRaw;
  const uint64_t Bytes =
      uint64_t{S.Words[0]} * (IsRaw ? 1 : S.Words[1].value());
  if (!Ctx.requireStage(Stage::Compute))
    return;
  if (Op.Type != RegisterType::Shared || !Bytes || S.Words[0] % WordSize)
    return Ctx.fail("shared memory must be a 'g' register whose size or stride "
                    "is a nonzero multiple of 4 bytes");
  if (Bytes > MaxSharedBytes - NumSharedWords * WordSize)
    return Ctx.fail(pastLimit("shared memory exceeds the limit of {0} bytes"),
                    MaxSharedBytes);
  Shared Array;
  Array.Length = Bytes / WordSize;
  Array.Stride = IsRaw ? 0 : S.Words[0] / WordSize;
  NumSharedWords += Array.Length;
  SharedArrays.try_emplace(Op.Values[0], Array);
}

Type *Arrays::chooseSharedType(const Operand &Op, Type *Preferred) {
  const auto Found = SharedArrays.find(Op.Values[0]);
  if (Found == SharedArrays.end())
    return Preferred;
  if (!Found->second.Word)
    Found->second.Word = Preferred;
  return Found->second.Word;
}

Lanes Arrays::getSharedWords(const Operand &Op, Value *Index, Value *Offset,
                             unsigned Mask) {
  const auto Found = SharedArrays.find(Op.Values[0]);
  if (Found == SharedArrays.end() || Op.Relative[0]) {
    Ctx.fail("g{0} is not declared", Op.Values[0]);
    return {};
  }
  Shared &Array = Found->second;
  if (!Array.Storage)
    Array.Storage = B.createGlobal(
        ArrayType::get(chooseSharedType(Op, Ctx.I32), Array.Length),
        WorkgroupSpace, "g" + Twine(Op.Values[0]));

  const bool IsStructured = Array.Stride && Offset;
  const BufferAddress Within = wrapAddress(
      B, B.createBufferAddress(IsStructured ? Offset : Index, WordSize));
  Value *Base = B.CreateMul(Within.Index, B.getIndex(Within.Stride / WordSize));
  if (IsStructured)
    Base = B.CreateAdd(B.CreateMul(Index, B.getIndex(Array.Stride)), Base);
  Lanes Pointers = {};
  forEachLane(Mask, [&](unsigned Lane) {
    const unsigned Skip = Within.Offset / WordSize + Lane;
    Pointers[Lane] =
        getElement(Array.Storage, B.CreateAdd(Base, B.getIndex(Skip)));
  });
  return Pointers;
}
