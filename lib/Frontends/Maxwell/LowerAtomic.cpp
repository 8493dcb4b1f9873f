//===- LowerAtomic.cpp - Lowers atomic operations -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the operation of an atomic instruction, for any kind of memory. An
/// operation that the host lacks becomes a compare-exchange loop.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

AtomicType maxwell::getAtomicType(const MachineInst &I) {
  static constexpr AtomicType SharedTypes[] = {
      AtomicType::U32, AtomicType::S32, AtomicType::U64, AtomicType::S64};
  if (I.opcode() == Opcode::ATOMS)
    return SharedTypes[I[Field::SharedType]];
  bool IsImage = I.opcode() == Opcode::SUATOM || I.opcode() == Opcode::SURED;
  return IsImage && !I[Field::Raw] ? AtomicType::SD32
                                   : I.get<AtomicType>(Field::Type);
}

bool maxwell::isWideAtomic(const MachineInst &I, AtomicType Type) {
  return I[Field::Swaps64] || Type == AtomicType::U64 ||
         Type == AtomicType::S64 || Type == AtomicType::SD64;
}

/// Atomically replaces the value in memory with \p Update of it, in a
/// compare-exchange loop. Returns the old value.
static Value *updateInLoop(Machine &M, Type *T, AtomicAccess Access,
                           function_ref<Value *(Value *)> Update) {
  ShaderBuilder &B = M.B;
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Loop = B.createBlock(), *After = B.createBlock();
  B.CreateBr(Loop);
  B.SetInsertPoint(Loop);
  // The first iteration guesses zero, which saves a load.
  PHINode *Guess = B.CreatePHI(T, 2);
  Value *Old = Access(AtomicKind::CompareExchange, Update(Guess), Guess);
  Guess->addIncoming(Constant::getNullValue(T), Before);
  Guess->addIncoming(Old, Loop);
  B.CreateCondBr(B.CreateICmpEQ(Old, Guess), After, Loop);
  B.SetInsertPoint(After);
  return Old;
}

/// Counts from 0 up to \p Limit, or down from there, and then starts again.
static Value *stepWrapping(ShaderBuilder &B, bool Up, Value *Old,
                           Value *Limit) {
  Value *One = ConstantInt::get(Old->getType(), 1);
  Value *Next = Up ? B.CreateAdd(Old, One) : B.CreateSub(Old, One);
  if (Up)
    return B.CreateSelect(B.CreateICmpULT(Old, Limit), Next,
                          Constant::getNullValue(Old->getType()));
  return createUMin(B, Next, Limit);
}

static Value *updateFloats(ShaderBuilder &B, AtomicMode Mode, AtomicType Type,
                           Value *Old, Value *Data) {
  auto Unpack = [&](Value *V) -> Value * {
    if (Type == AtomicType::F32)
      return B.CreateBitCast(V, B.getFloatTy());
    return B.createUnpackHalf2x16(V);
  };
  Value *Operands[] = {Unpack(Old), Unpack(Data)};
  Value *New =
      Mode == AtomicMode::Add
          ? B.CreateFAdd(Operands[0], Operands[1])
          : B.createMath(Mode == AtomicMode::Min ? Intrinsic::minimumnum
                                                 : Intrinsic::maximumnum,
                         Operands);
  if (Type == AtomicType::F32)
    return B.CreateBitCast(New, Old->getType());
  return B.createPackHalf2x16(New);
}

static Value *lowerSwap(Machine &M, Type *T, AtomicAccess Access) {
  Field Data = M.I.has(Field::Data) ? Field::Data : Field::Rb;
  auto Zero = M.I.get<SwapZero>(Field::Zero);
  Value *Expected = M.get(Data, T), *New = Constant::getNullValue(T);
  if (Zero == SwapZero::Neither)
    New = M.get(Data, T, T->getIntegerBitWidth() / 32);
  else if (Zero == SwapZero::Comparand)
    std::swap(Expected, New);
  Value *Old = Access(AtomicKind::CompareExchange, New, Expected);
  // `.CAST` only tells whether it stored.
  if (M.I.opcode() == Opcode::ATOMS &&
      M.I.get<SharedSwap>(Field::Mode) != SharedSwap::Plain)
    return M.B.CreateZExt(M.B.CreateICmpEQ(Old, Expected), M.I32);
  return Old;
}

static Value *lowerUpdate(Machine &M, AtomicType Type, llvm::Type *T,
                          AtomicAccess Access) {
  auto Mode = M.I.get<AtomicMode>(Field::Mode);
  Value *Data = M.get(Field::Data, T);
  if (Mode == AtomicMode::SafeAdd) {
    M.refuseInstruction();
    return Data;
  }
  if (Mode == AtomicMode::Inc || Mode == AtomicMode::Dec)
    return updateInLoop(M, T, Access, [&](Value *Old) {
      return stepWrapping(M.B, Mode == AtomicMode::Inc, Old, Data);
    });
  if ((Type == AtomicType::F32 || Type == AtomicType::F16x2) &&
      Mode <= AtomicMode::Max)
    return updateInLoop(M, T, Access, [&](Value *Old) {
      return updateFloats(M.B, Mode, Type, Old, Data);
    });

  bool Signed = Type == AtomicType::S32 || Type == AtomicType::S64;
  AtomicKind Kind = AtomicKind::Exchange;
  switch (Mode) {
  case AtomicMode::Add:
    Kind = AtomicKind::Add;
    break;
  case AtomicMode::Min:
    Kind = Signed ? AtomicKind::SMin : AtomicKind::UMin;
    break;
  case AtomicMode::Max:
    Kind = Signed ? AtomicKind::SMax : AtomicKind::UMax;
    break;
  case AtomicMode::And:
    Kind = AtomicKind::And;
    break;
  case AtomicMode::Or:
    Kind = AtomicKind::Or;
    break;
  case AtomicMode::Xor:
    Kind = AtomicKind::Xor;
    break;
  default:
    break;
  }
  return Access(Kind, Data, nullptr);
}

void maxwell::lowerAtomic(Machine &M, AtomicType Type, AtomicAccess Access) {
  llvm::Type *T = isWideAtomic(M.I, Type) ? M.B.getInt64Ty() : M.I32;
  Value *Old = M.I.has(Field::Zero) ? lowerSwap(M, T, Access)
                                    : lowerUpdate(M, Type, T, Access);
  if (M.I.has(Field::Rd))
    M.set(Field::Rd, Old);
}
