//===- AddressSources.cpp - Where an address comes from -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Propagates the base of each address, and whether it is certain, through the
/// instructions that compute the address.
///
//===----------------------------------------------------------------------===//

#include "AddressSources.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Code that aligns an address changes only the bits below this.
constexpr uint32_t MaxAlignment = 256;

std::optional<uint32_t> maxwell::getChangedBits(const Instruction &I) {
  uint64_t Mask;
  if (!I.isBitwiseLogicOp() || !match(I.getOperand(1), m_ConstantInt(Mask)))
    return std::nullopt;
  return I.getOpcode() == Instruction::And ? ~Mask : Mask;
}

/// The operands through which \p I could have an address in it.
static iterator_range<Use *> getTerms(Instruction &I) {
  unsigned Count = 0;
  if (std::optional<uint32_t> Changed = getChangedBits(I))
    Count = *Changed <= INT32_MAX;
  else if (I.getOpcode() == Instruction::Sub)
    Count = 1;
  else if (I.getOpcode() == Instruction::Add || I.isBitwiseLogicOp() ||
           isa<MinMaxIntrinsic>(I))
    Count = 2;
  return {I.op_begin(), I.op_begin() + Count};
}

AddressHalf::AddressHalf(const Interface &IF, Trace Traced)
    : T(std::move(Traced)), Terms(T.Nodes.size()) {
  for (auto [Number, N] : enumerate(T.Nodes)) {
    if (N.Is == Origin::Source)
      Terms[Number].Read = matchBankRead(IF, N.V);
    for (Value *Input : N.getLiveInputs())
      Terms[T.indexOf(Input)].Users.push_back(Number);
  }
}

void AddressHalf::findBases(function_ref<bool(Place)> IsBase) {
  SmallVector<uint32_t, 16> Work;
  for (auto [Number, N] : enumerate(Terms)) {
    N.Base = NoBase;
    if (N.Read && IsBase(N.Read->Start)) {
      N.Base = N.Read->Index ? ManyBases : N.Read->Start;
      Work.push_back(Number);
    }
  }
  while (!Work.empty()) {
    const Term &N = Terms[Work.pop_back_val()];
    for (unsigned User : N.Users) {
      uint32_t &Base = Terms[User].Base;
      if (Base == N.Base || Base == ManyBases)
        continue;
      Base = Base == NoBase ? N.Base : ManyBases;
      Work.push_back(User);
    }
  }
}

static bool isLoaded(Value *V) {
  if (auto *Component = dyn_cast<ExtractElementInst>(V))
    V = Component->getVectorOperand();
  return isa<LoadInst, BufferLoadOp, BufferAtomicOp, InputLoadOp, TexelLoadOp>(
      V);
}

uint8_t AddressHalf::getFlags(const Interface &IF, unsigned Number) const {
  const Origin &N = T.Nodes[Number];
  if (N.Is == Origin::Source) {
    if (Terms[Number].Read || isQuantity(IF, N.V))
      return 0;
    return isLoaded(N.V) ? Unknown | Loaded : Unknown;
  }
  uint8_t Flags = 0;
  unsigned NumBased = 0;
  for (Value *Input : N.getLiveInputs()) {
    Flags |= (*this)[Input].Flags;
    if ((*this)[Input].Base != NoBase)
      ++NumBased;
  }
  if (!NumBased)
    return Flags;
  // An incoming value that is a plain number, such as the zero of a register
  // that this path does not set, never reaches an access.
  bool Doubts = Flags & Unknown;
  if (N.Is == Origin::Computed) {
    auto &I = *cast<Instruction>(N.V);
    Doubts = NumBased > 1 || (I.getOpcode() != Instruction::Add &&
                              I.getOpcode() != Instruction::Sub &&
                              getChangedBits(I).value_or(~0u) >= MaxAlignment);
  }
  return (Flags & (Doubtful | Mixed)) | (Doubts ? Doubtful : 0) |
         (Flags & Loaded ? Mixed : 0);
}

void AddressHalf::findFlags(const Interface &IF) {
  auto Work = to_vector(reverse(seq<unsigned>(Terms.size())));
  while (!Work.empty()) {
    unsigned Number = Work.pop_back_val();
    uint8_t Flags = getFlags(IF, Number);
    if (std::exchange(Terms[Number].Flags, Flags) != Flags)
      append_range(Work, Terms[Number].Users);
  }
}

/// A 64-bit offset looks like a base, but is added to a word that is a whole
/// address's only base elsewhere.
SmallDenseSet<Place, 4>
AddressSources::findLongOffsets(ArrayRef<MaxwellBufferOp *> Ops) const {
  SmallDenseSet<uint32_t, 8> Certain;
  for (MaxwellBufferOp *Op : Ops)
    if (uint32_t Base = Low[Op->getLow()].Base; Base < ManyBases)
      Certain.insert(Base);
  SmallDenseSet<Place, 4> Offsets;
  for (auto [N, Term] : zip(Low.T.Nodes, Low.Terms)) {
    Value *X, *Y;
    if (Term.Base != ManyBases || !match(N.V, m_Add(m_Value(X), m_Value(Y))))
      continue;
    uint32_t First = Low[X].Base, Second = Low[Y].Base;
    if (std::max(First, Second) < ManyBases &&
        Certain.contains(First) != Certain.contains(Second))
      Offsets.insert(Certain.contains(First) ? Second : First);
  }
  return Offsets;
}

static Trace traceOperand(ArrayRef<MaxwellBufferOp *> Ops, unsigned Operand,
                          OriginAnalysis &Origins) {
  SmallVector<Use *, 16> Uses;
  for (MaxwellBufferOp *Op : Ops)
    if (Op->getArgOperand(Operand)->getType()->isIntegerTy())
      Uses.push_back(&Op->getArgOperandUse(Operand));
  return Origins.trace(Uses, getTerms);
}

AddressSources::AddressSources(const Interface &IF,
                               ArrayRef<MaxwellBufferOp *> Ops,
                               OriginAnalysis &Origins)
    : Low(IF, traceOperand(Ops, MaxwellBufferOp::LowArg, Origins)),
      High(IF, traceOperand(Ops, MaxwellBufferOp::HighArg, Origins)) {
  bool AllWide = all_of(Ops, [](MaxwellBufferOp *Op) { return Op->getHigh(); });
  SmallDenseSet<Place, 4> Offsets;
  auto Find = [&] {
    SmallDenseSet<Place, 8> HighWords;
    High.findBases([&](Place Where) {
      HighWords.insert(Where);
      return Where % 8 == 4 && !Offsets.contains(Where - 4);
    });
    Low.findBases([&](Place Where) {
      return Where % 8 == 0 && !Offsets.contains(Where) &&
             (!AllWide || HighWords.contains(Where + 4));
    });
  };
  Find();
  Offsets = findLongOffsets(Ops);
  if (!Offsets.empty())
    Find();
  Low.findFlags(IF);
  High.findFlags(IF);
}

uint32_t AddressSources::getBase(const MaxwellBufferOp &Op) const {
  const AddressHalf::Term &Address = Low[Op.getLow()];
  if (Address.Flags & AddressHalf::Doubtful)
    return NoBase;
  if (!Op.getHigh())
    return Address.Base;
  // If both halves have a loaded term, that may be the pointer, and the words
  // of the bank the offset.
  const AddressHalf::Term &Upper = High[Op.getHigh()];
  bool Agrees = Upper.Base == ManyBases || Upper.Base == Address.Base + 4 ||
                (Upper.Base != NoBase && Address.Base == ManyBases);
  return Agrees && !(Address.Flags & Upper.Flags & AddressHalf::Mixed)
             ? Address.Base
             : NoBase;
}
