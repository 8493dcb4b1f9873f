//===- MaxwellBanks.cpp - Reads of constant banks -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares Maxwell's constant banks as uniform buffers, and finds the bank and
/// the offset that a load reads.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/MaxwellBanks.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Ops.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static std::optional<unsigned> getBankOf(const Interface &IF, unsigned Index) {
  const SourceBinding &Source = IF.Resources[Index];
  if (Source.Origin != SlotOrigin::ConstantBank || Source.Bank >= NumBanks)
    return std::nullopt;
  return Source.Bank;
}

unsigned maxwell::declareBank(Interface &IF, unsigned Bank, unsigned Size) {
  unsigned Index = 0;
  while (Index != IF.Resources.size() && getBankOf(IF, Index) != Bank)
    ++Index;
  if (Index == IF.Resources.size()) {
    Resource &Added = IF.Resources.emplace_back();
    Added.Origin = SlotOrigin::ConstantBank;
    Added.Bank = Bank;
    Added.Slot = (BankPrefix + Twine(Bank)).str();
  }
  unsigned &Declared = IF.Resources[Index].Size;
  Declared = std::max<unsigned>(Declared, alignTo(Size, RowSize));
  return Index;
}

std::optional<BankRead> maxwell::matchBankRead(const Interface &IF, Value *V) {
  auto *Load = dyn_cast<BufferLoadOp>(V);
  auto *Handle = Load ? dyn_cast<HandleOp>(Load->getBuffer()) : nullptr;
  if (!Handle || V->getType()->getPrimitiveSizeInBits() != 32)
    return std::nullopt;
  std::optional<unsigned> Bank = getBankOf(IF, Handle->getResource());
  uint64_t Offset = Load->getOffset();
  Value *Index = Load->getStride() ? Load->getIndex() : nullptr;
  if (auto *Known = dyn_cast_or_null<ConstantInt>(Index)) {
    Offset += Known->getZExtValue() * Load->getStride();
    Index = nullptr;
  }
  if (!Bank || Offset >= MaxBankSize)
    return std::nullopt;
  return BankRead{makePlace(*Bank, Offset), Index, Load->getStride()};
}
