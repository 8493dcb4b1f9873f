//===- ConstantBanks.cpp - Reads constant banks ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the reads of constant banks. Each bank is declared when it is first
/// read, and no larger than the part that is read.
///
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Machine.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

void ConstantBanks::beginProgram() {
  for (BankState &State : States)
    State = {false, {}, {}, nullptr, State.Handle};
}

ConstantBanks::BankState &ConstantBanks::classify(unsigned Bank) {
  BankState &State = States[Bank];
  if (std::exchange(State.IsClassified, true))
    return State;
  if (M.Host.Banks[Bank])
    State.Data = *M.Host.Banks[Bank];
  else if (!(State.FixedSize = M.Host.ask(Topic::FixedBankSize, Bank)))
    State.Data = M.P->Banks[Bank];
  if (State.Data)
    State.FixedSize = State.Data->take_front(MaxBankSize).size();
  else if (State.FixedSize)
    State.FixedSize = std::min(*State.FixedSize, MaxBankSize);
  return State;
}

unsigned ConstantBanks::getLimit() {
  if (!Limit) {
    uint32_t Asked = M.Host.ask(Topic::MaxBankSize).value_or(MaxBankSize);
    if (Asked < RowSize)
      M.refuse(wrongUsage("--max-cbuffer-size is less than {0}"), RowSize);
    Limit = alignDown(std::clamp(Asked, RowSize, MaxBankSize), RowSize);
  }
  return Limit;
}

Answer ConstantBanks::readWord(Place Where) {
  const BankState &State = classify(getBank(Where));
  if (State.FixedSize && getOffset(Where) >= *State.FixedSize)
    return std::nullopt;
  if (!State.Data)
    return M.Host.ask(Topic::ConstantWord, Where);
  uint8_t Bytes[4] = {};
  copy(State.Data->drop_front(getOffset(Where)).take_front(4), Bytes);
  return support::endian::read32le(Bytes);
}

Value *ConstantBanks::getHandle(unsigned Bank, unsigned Size) {
  BankState &State = States[Bank];
  if (State.Handle && Size <= State.Size)
    return State.Handle;
  State.Size = alignTo(Size, RowSize);
  unsigned Resource = declareBank(M.IF, Bank, Size);
  if (!State.Handle) {
    IRBuilderBase::InsertPointGuard Restore(M.B);
    BasicBlock &Entry = M.B.GetInsertBlock()->getParent()->getEntryBlock();
    M.B.SetInsertPoint(&Entry, Entry.begin());
    State.Handle = M.B.createResourceHandle(M.IF, Resource);
  }
  return State.Handle;
}

Value *ConstantBanks::load(unsigned Bank, unsigned Offset, Type *T) {
  if (Bank >= NumBanks || Offset >= MaxBankSize)
    return Constant::getNullValue(T);
  Place Where = makePlace(Bank, Offset);
  if (classify(Bank).FixedSize)
    return M.B.CreateBitCast(M.number(readWord(Where).value_or(0)), T);
  if (Offset >= getLimit())
    return Constant::getNullValue(T);
  if (Value *Earlier = Loads.lookup({Where, T}))
    return Earlier;
  Value *Load = M.B.createBufferLoad(T, getHandle(Bank, Offset + 4),
                                     M.number(0), /*Stride=*/0, Offset);
  if (!M.isInBranch())
    Loads[{Where, T}] = Load;
  return Load;
}

std::optional<BankRead> ConstantBanks::matchRead(Value *V) const {
  auto *Load = dyn_cast<LoadInst>(V);
  auto *Word =
      Load ? dyn_cast<GEPOperator>(Load->getPointerOperand()) : nullptr;
  if (!Word)
    return matchBankRead(M.IF, V);
  for (auto [Bank, State] : enumerate(States)) {
    if (State.Table != Word->getPointerOperand())
      continue;
    Value *Bytes;
    if (!match(Word->getOperand(2), m_LShr(m_Value(Bytes), m_SpecificInt(2))))
      break;
    IRBuilderBase::InsertPointGuard Restore(M.B);
    M.B.SetInsertPoint(Load);
    auto [Index, Stride, Start] = M.B.createBufferAddress(Bytes, 4);
    if (Start < MaxBankSize)
      return BankRead{makePlace(Bank, Start), Index, Stride};
  }
  return std::nullopt;
}

Value *ConstantBanks::loadHandle(unsigned Bank, unsigned Offset) {
  // The load is gone once the handle is traced, so the bank need not grow.
  return M.B.createBufferLoad(M.I32, getHandle(Bank, RowSize), M.number(0),
                              /*Stride=*/0, Offset);
}

Value *ConstantBanks::loadFixed(unsigned Bank, Value *Offset) {
  BankState &State = States[Bank];
  unsigned NumWords = divideCeil(*State.FixedSize, 4);
  if (!State.Table) {
    SmallVector<uint32_t, 0> Words(std::max(NumWords, 1U));
    for (unsigned Index = 0; Index != NumWords; ++Index)
      Words[Index] = readWord(makePlace(Bank, Index * 4)).value_or(0);
    State.Table =
        M.B.createTable(ConstantDataArray::get(M.B.getContext(), Words),
                        BankPrefix + Twine(Bank));
  }
  return M.B.CreateLoad(M.I32, getWordPointer(M.B, State.Table, Offset));
}

Value *ConstantBanks::loadUniform(Value *Handle, Value *Offset) {
  ShaderBuilder &B = M.B;
  Value *Inside = nullptr;
  if (getLimit() < MaxBankSize) {
    Inside = B.CreateICmpULT(Offset, M.number(getLimit()));
    Offset = B.CreateSelect(Inside, Offset, M.number(0));
  }
  auto [Index, Stride, Start] = B.createBufferAddress(Offset, 4);
  // A negative register may be brought back into the bank by the offset, so it
  // keeps its sign when it comes to count words.
  if (Value *Bytes; Start != 0 && Stride == 4 &&
                    match(Index, m_LShr(m_Value(Bytes), m_SpecificInt(2))))
    Index = B.CreateAShr(Bytes, 2);
  Value *Word = B.createBufferLoad(M.I32, Handle, Index, Stride, Start);
  return Inside ? B.CreateSelect(Inside, Word, M.number(0)) : Word;
}

Value *ConstantBanks::load(unsigned Bank, Value *Offset) {
  if (Bank >= NumBanks)
    return M.number(0);
  if (auto *Known = dyn_cast<ConstantInt>(Offset))
    return load(Bank, alignDown(Known->getZExtValue(), 4), M.I32);
  if (classify(Bank).FixedSize)
    return loadFixed(Bank, Offset);
  return loadUniform(getHandle(Bank, getLimit()), Offset);
}

Value *ConstantBanks::loadChosen(Value *Bank, uint32_t Mask, Value *Offset) {
  if (auto *Known = dyn_cast<ConstantInt>(Bank))
    return load(Known->getZExtValue(), Offset);
  Value *Word = M.number(0);
  for (unsigned Number = 0; Number != NumBanks; ++Number) {
    if (!(Mask >> Number & 1))
      continue;
    Value *Chosen = M.B.CreateICmpEQ(Bank, M.number(Number));
    Word = M.B.CreateSelect(Chosen, load(Number, Offset), Word);
  }
  return Word;
}
