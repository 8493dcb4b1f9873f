//===- BranchTables.cpp - Finds a branch's targets ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces the register of an indirect branch to loads from constant banks, and
/// reads the entries that their indices can reach.
///
//===----------------------------------------------------------------------===//

#include "BranchTables.h"
#include "shaderopt/Analysis/Origins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// The entries that a load may read.
struct Table {
  struct Entry {
    uint32_t Index, Word;
  };

  Value *Index = nullptr;
  SmallVector<Entry, 8> Entries;
};

} // namespace

/// Reads the entries of a jump table. An entry that is not an instruction's
/// address is assumed never to be taken. If the index has no known bound, the
/// table ends before the first such entry.
static Expected<Table> readTable(Machine &M, ConstantBanks &Banks,
                                 const MachineInst &I, OriginAnalysis &Origins,
                                 const Origin &Load) {
  if (auto *Known = dyn_cast<ConstantInt>(Load.V))
    return Table{nullptr, {{0, uint32_t(Known->getZExtValue())}}};
  std::optional<BankRead> Read = Banks.matchRead(Load.V);
  if (!Read)
    return errorAtCode(I.Address,
                       unsupported("the target of {0} cannot be traced to a "
                                   "load from a constant bank"),
                       I.Form->mnemonic());
  Table Result = {Read->Index};
  ConstantRange Range(APInt(32, 0));
  KnownBits Bits(32);
  if (Read->Index) {
    Range = Origins.getRange(Read->Index, Load);
    Bits = computeKnownBits(Read->Index, M.B.getModule().getDataLayout());
  }
  bool IsBounded = !Range.isSizeLargerThan(MaxTableEntries);
  APInt Index = IsBounded ? Range.getLower() : APInt(32, 0);
  for (unsigned Count = 0; !IsBounded || Range.contains(Index); ++Index) {
    if (Count++ == MaxTableEntries)
      return errorAtCode(I.Address,
                         pastLimit("the table has more than {0} entries"),
                         MaxTableEntries);
    if (Index.intersects(Bits.Zero) || !Bits.One.isSubsetOf(Index))
      continue;
    uint32_t Offset =
        getOffset(Read->Start) + Index.getZExtValue() * Read->Stride;
    Answer Word = Offset < MaxBankSize
                      ? Banks.readWord(makePlace(getBank(Read->Start), Offset))
                      : std::nullopt;
    if (!Word && Offset < MaxBankSize &&
        (Result.Entries.empty() ||
         (IsBounded && !Banks.isFixed(getBank(Read->Start)))))
      return errorAtCode(
          I.Address,
          wrongUsage("the table of {0} needs c[{1:x}][{2:x}]; give the bank "
                     "with --constant-data"),
          I.Form->mnemonic(), getBank(Read->Start), Offset);
    // A zero word is padding, and not a branch to the start of the code.
    int64_t Target = Word ? getTarget(I) + int32_t(*Word) : 0;
    if (Target != 0 && isInCode(M.P->Code, Target))
      Result.Entries.push_back({uint32_t(Index.getZExtValue()), *Word});
    else if (!IsBounded)
      break;
  }
  if (Result.Entries.empty() && !Range.isEmptySet())
    return errorAtCode(
        I.Address,
        "no entry in the jump table of {0} is the address of an instruction",
        I.Form->mnemonic());
  return Result;
}

/// Makes \p Switch choose by the index, if that reaches all its successors.
static void switchOnIndex(ShaderBuilder &B, SwitchInst &Switch,
                          const Table &Source) {
  BasicBlock *Block = Switch.getParent();
  SmallDenseMap<uint64_t, BasicBlock *, 8> ByWord;
  for (const auto &Case : Switch.cases())
    ByWord[Case.getCaseValue()->getZExtValue()] = Case.getCaseSuccessor();
  auto Targets = map_to_vector<8>(Source.Entries, [&](Table::Entry Each) {
    return ByWord.lookup_or(Each.Word, Switch.getDefaultDest());
  });
  SmallPtrSet<BasicBlock *, 8> Reached(from_range, Targets);
  if (!all_of(successors(Block),
              [&](auto *To) { return Reached.contains(To); }))
    return;

  // No other index has a target, so the last one can be the default.
  B.SetInsertPoint(&Switch);
  SwitchInst *New = B.CreateSwitch(Source.Index, Targets.back());
  for (auto [Each, To] : zip(Source.Entries, Targets))
    if (To != Targets.back())
      New->addCase(B.getInt32(Each.Index), To);
  for (BasicBlock *To : successors(New))
    for (PHINode &Phi : To->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Block), Block);
  for (BasicBlock *To : successors(&Switch))
    for (PHINode &Phi : To->phis())
      Phi.removeIncomingValue(Block);
  Switch.eraseFromParent();
}

Expected<bool> maxwell::findTargets(Machine &M, ConstantBanks &Banks,
                                    ArrayRef<IndirectBranch> Branches,
                                    Findings &Found) {
  if (Branches.empty())
    return false;
  OriginAnalysis Origins(*Branches.front().Switch->getFunction());
  SmallVector<std::pair<SwitchInst *, Table>, 1> Plain;
  bool Grows = false;
  size_t NumEntries = 0;
  for (const auto &[Switch, I] : Branches) {
    Trace T = Origins.trace(&Switch->getOperandUse(0));
    for (const Origin &N : T.Nodes) {
      if (N.Is != Origin::Source)
        continue;
      Expected<Table> Source = readTable(M, Banks, I, Origins, N);
      if (!Source)
        return Source.takeError();
      if ((NumEntries += Source->Entries.size()) > MaxSteps)
        return errorAtCode(
            I.Address,
            pastLimit("the tables have more than {0} entries in all"),
            MaxSteps);
      for (Table::Entry Each : Source->Entries)
        // Zero is what a register holds on a path that does not set it.
        if (Each.Word || !isa<Constant>(N.V) || T.Nodes.size() == 1)
          Grows |= Found.Targets[I.Address].insert(Each.Word).second;
      if (T.Nodes.size() == 1 && Source->Index && !Source->Entries.empty())
        Plain.emplace_back(Switch, std::move(*Source));
    }
  }
  if (!Grows)
    for (auto &[Switch, Source] : Plain)
      switchOnIndex(M.B, *Switch, Source);
  return Grows;
}
