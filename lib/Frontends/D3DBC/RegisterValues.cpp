//===- RegisterValues.cpp - What the registers hold -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps the lanes of the registers, and hands them to the SSA builder at
/// branches.
///
//===----------------------------------------------------------------------===//

#include "RegisterValues.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;

static unsigned getSlot(RegisterFile File, unsigned Index) {
  // Files that no profile has together share their slots.
  enum : unsigned {
    Outputs = NumTemps,
    Colors = Outputs + NumOutputs,
    Position = Colors + NumColors,
    Fog,
    PointSize,
    Address,
    Predicate,
  };
  switch (File) {
  case RegisterFile::Temp:
    return Index;
  case RegisterFile::Texture:
  case RegisterFile::TexCoordOut:
  case RegisterFile::Output:
  case RegisterFile::Target:
    return Outputs + Index;
  case RegisterFile::ColorOut:
    return Colors + Index;
  case RegisterFile::Position:
  case RegisterFile::Depth:
    return Position;
  case RegisterFile::Fog:
    return Fog;
  case RegisterFile::PointSize:
    return PointSize;
  case RegisterFile::Address:
    return Address;
  case RegisterFile::Predicate:
    return Predicate;
  default:
    llvm_unreachable("the register table lets no instruction write this file");
  }
}

const Vec4 &RegisterValues::read(RegisterFile File, unsigned Index) {
  const unsigned Slot = getSlot(File, Index);
  if (Known >> Slot & 1)
    return Slots[Slot];
  llvm::Type *T = B.getFloatTy();
  if (File == RegisterFile::Address)
    T = B.getInt32Ty();
  else if (File == RegisterFile::Predicate)
    T = B.getInt1Ty();
  Known |= SlotSet{1} << Slot;
  return Slots[Slot] =
             spread(B.GetInsertBlock()->isEntryBlock()
                        ? llvm::Constant::getNullValue(T)
                        : SSA.read(Slot, withWidth(T, NumComponents)));
}

void RegisterValues::write(RegisterFile File, unsigned Index, const Vec4 &New,
                           uint8_t Mask) {
  if (Mask != AllComponents)
    read(File, Index);
  const unsigned Slot = getSlot(File, Index);
  for (unsigned C = 0; C != NumComponents; ++C)
    if (Mask & bit(C))
      Slots[Slot][C] = New[C];
  const SlotSet Bit = SlotSet{1} << Slot;
  Known |= Bit;
  Unflushed |= Bit;
  Written |= Bit;
}

bool RegisterValues::isWritten(RegisterFile File, unsigned Index) const {
  return Written >> getSlot(File, Index) & 1;
}

void RegisterValues::flush() {
  for (; Unflushed; Unflushed &= Unflushed - 1) {
    const unsigned Slot = llvm::countr_zero(Unflushed);
    SSA.write(Slot, Lanes.gather(Slots[Slot]));
  }
}

void RegisterValues::enter(llvm::BasicBlock *Block, bool IsComplete) {
  assert(!Unflushed && "a write would be lost");
  Known = 0;
  B.SetInsertPoint(Block);
  if (IsComplete)
    SSA.seal(Block);
}

void RegisterValues::proceed(llvm::BasicBlock *Block) {
  B.SetInsertPoint(Block);
  SSA.seal(Block);
}
