//===- FlowGraph.cpp - Where control goes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Explores a program from its start, with the flow stack as part of the state.
///
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

enum EntryKind : uint8_t { Sync, Break, Continue, Return, LongJump, NumKinds };

/// The top of a stack. Equal stacks are one entry, and entry 0 is the bottom.
struct StackEntry {
  uint32_t Below = 0;
  /// The instruction that pushed it.
  uint32_t Source = 0;
  int64_t Target = 0;
  EntryKind Kind = NumKinds;
  bool IsCall = false;
  uint16_t Depth = 0;
  /// The nearest entry of each kind, from this one down.
  std::array<uint32_t, NumKinds> Nearest = {};
  /// A bit for each kind of which the hardware may have more above this entry,
  /// because a loop pushes them again and again.
  uint8_t Piled = 0;
};

class Explorer {
public:
  Explorer(ArrayRef<uint8_t> Code, ConstantReader ReadConstant)
      : Code(Code), ReadConstant(ReadConstant) {}

  Expected<FlowGraph> run();

private:
  bool isInCode(int64_t Target) const;
  uint32_t reach(int64_t Target, uint32_t Stack);
  uint32_t reachTarget(const MachineInst &I, uint32_t Stack);
  uint32_t findRepeat(const MachineInst &I, uint32_t Stack);
  uint32_t push(const MachineInst &I, uint32_t Stack, int64_t Target);
  uint32_t pop(const MachineInst &I, uint32_t Stack);
  Answer readEntry(const TableSource &Source, uint32_t Number);
  uint32_t measureTable(const MachineInst &I, const TableSource &Source);
  uint32_t readTable(const MachineInst &I, uint32_t Stack);
  bool runsOnAfterKill(const MachineInst &I) const;
  void visit();
  void checkAssumptions();

  template <typename... Ts> uint32_t fail(ErrorFormat Format, Ts &&...Args) {
    if (!Failure)
      Failure = errorAtCode(Graph.Steps[Current].I.Address, Format,
                            std::forward<Ts>(Args)...);
    return NoStep;
  }

  ArrayRef<uint8_t> Code;
  ConstantReader ReadConstant;
  FlowGraph Graph;
  SmallVector<StackEntry, 16> Stacks = {StackEntry()};
  /// Steps and stacks, by an address and a stack.
  DenseMap<uint64_t, uint32_t> KnownSteps, KnownStacks;
  /// The instructions that have pushed, so may be on a stack already.
  DenseSet<uint32_t> Pushers;
  SmallVector<uint32_t, 0> Parents, Work, Pops;
  /// Each table's branch, with the step from which nothing may join its path.
  SmallVector<std::pair<uint32_t, uint32_t>, 0> TablePaths;
  uint32_t Current = 0;
  size_t NumCases = 0;
  std::optional<Error> Failure;
};

} // namespace

static EntryKind getEntryKind(Opcode Op) {
  switch (Op) {
  case Opcode::SSY:
  case Opcode::SYNC:
    return Sync;
  case Opcode::PBK:
  case Opcode::BRK:
    return Break;
  case Opcode::PCNT:
  case Opcode::CONT:
    return Continue;
  case Opcode::PLONGJMP:
  case Opcode::LONGJMP:
    return LongJump;
  default:
    return Return;
  }
}

static uint64_t makeKey(uint32_t Address, uint32_t Stack) {
  // DenseMap's hash mixes in little of the high word.
  return uint64_t(Stack) << 32 | uint32_t(Address + Stack * 0x9e3779b1u);
}

bool Explorer::isInCode(int64_t Target) const {
  return Target >= 0 && uint64_t(Target) < Code.size() &&
         Target % WordSize == 0 &&
         skipSchedule(Target) + uint64_t(WordSize) <= Code.size();
}

uint32_t Explorer::reach(int64_t Target, uint32_t Stack) {
  if (!isInCode(Target))
    return fail("control leaves the program, for {0}{1:x}",
                Target < 0 ? "-" : "", std::abs(Target));
  uint32_t Address = skipSchedule(Target);
  auto [Known, IsNew] =
      KnownSteps.try_emplace(makeKey(Address, Stack), Graph.Steps.size());
  if (IsNew) {
    Work.push_back(Known->second);
    Parents.push_back(Current);
    Graph.Steps.push_back({{0, nullptr, Address}, Stack});
  }
  if (Graph.Steps.size() > MaxSteps)
    return fail(
        pastLimit("with its calls expanded, the program has more than {0} "
                  "instructions"),
        MaxSteps);
  ++Graph.Steps[Known->second].NumEntries;
  return Known->second;
}

/// A loop may push at its top and never pop. Such an entry is on the stack
/// already, and the stack is taken to be as it was then.
uint32_t Explorer::findRepeat(const MachineInst &I, uint32_t Stack) {
  if (Pushers.insert(I.Address).second)
    return 0;
  bool IsCall = getFlowKind(I.opcode()) == FlowKind::Call;
  uint8_t Kinds = 0;
  for (; Stack; Stack = Stacks[Stack].Below) {
    const StackEntry &Entry = Stacks[Stack];
    Kinds |= 1 << Entry.Kind;
    if (Entry.Source == I.Address) {
      Stacks[Entry.Below].Piled |= Kinds;
      return IsCall ? fail(unsupported("the call is recursive")) : Stack;
    }
    if (Entry.IsCall && !IsCall)
      break;
  }
  return 0;
}

uint32_t Explorer::push(const MachineInst &I, uint32_t Stack, int64_t Target) {
  if (uint32_t Repeat = findRepeat(I, Stack))
    return Repeat;
  auto [Known, IsNew] =
      KnownStacks.try_emplace(makeKey(I.Address, Stack), Stacks.size());
  if (!IsNew)
    return Known->second;
  StackEntry Entry = {Stack,
                      I.Address,
                      Target,
                      getEntryKind(I.opcode()),
                      getFlowKind(I.opcode()) == FlowKind::Call,
                      uint16_t(Stacks[Stack].Depth + 1),
                      Stacks[Stack].Nearest};
  if (Entry.Depth > MaxStackDepth)
    return fail(pastLimit("the flow stack has more than {0} entries"),
                MaxStackDepth);
  Entry.Nearest[Entry.Kind] = Stacks.size();
  Stacks.push_back(Entry);
  return Known->second;
}

uint32_t Explorer::pop(const MachineInst &I, uint32_t Stack) {
  uint32_t Entry = Stacks[Stack].Nearest[getEntryKind(I.opcode())];
  if (!Entry)
    return fail("{0} has nothing to pop", I.Form->mnemonic());
  Pops.push_back(Current);
  return reach(Stacks[Entry].Target, Stacks[Entry].Below);
}

Answer Explorer::readEntry(const TableSource &Source, uint32_t Number) {
  uint32_t Index = Number * Source.Stride;
  return getOffset(Source.First) + Index < MaxBankSize
             ? ReadConstant(Source.First + Index)
             : std::nullopt;
}

/// A table with no bound ends before the first word that no branch could take:
/// one that names no instruction, or the start, as a bank's padding does.
uint32_t Explorer::measureTable(const MachineInst &I,
                                const TableSource &Source) {
  uint32_t Count = 1;
  for (; Count <= MaxTableEntries; ++Count) {
    Answer Word = readEntry(Source, Count);
    int64_t Target = Word ? getTarget(I) + int32_t(*Word) : 0;
    if (Target == 0 || !isInCode(Target))
      break;
  }
  return Count;
}

uint32_t Explorer::readTable(const MachineInst &I, uint32_t Stack) {
  std::optional<TableSource> Source =
      findTableSource(Graph.Steps, Parents, Current);
  if (!Source)
    return fail(
        unsupported("the target of {0} is no load from a constant bank"),
        I.Form->mnemonic());
  uint32_t Count = Source->Count ? *Source->Count : measureTable(I, *Source);
  NumCases += Count;
  if (Count > MaxTableEntries || NumCases > MaxSteps)
    return fail(
        pastLimit("the table has more than {0} entries, or all more than {1}"),
        MaxTableEntries, MaxSteps);
  Graph.Steps[Source->Load].LoadsTarget = true;
  TablePaths.emplace_back(Current, Source->Start);

  BranchTable Table;
  for (uint32_t Number = 0; Number != Count && !Failure; ++Number) {
    uint32_t Index = Number * Source->Stride;
    Answer Word = readEntry(*Source, Number);
    if (!Word)
      return fail(
          wrongUsage(
              "the table of {0} needs c[{1:x}][{2:x}]; give the bank with "
              "--constant-data"),
          I.Form->mnemonic(), getBank(Source->First),
          getOffset(Source->First) + Index);
    Table.Cases.push_back({Index, reach(getTarget(I) + int32_t(*Word), Stack)});
  }
  Graph.Tables.push_back(std::move(Table));
  return Graph.Tables.size() - 1;
}

/// A killed lane may go on as a helper, if there is more to the program.
bool Explorer::runsOnAfterKill(const MachineInst &I) const {
  // Padding is shorter than two groups.
  for (uint32_t At = nextAddress(I.Address); At < I.Address + 3 * GroupSize;
       At = nextAddress(At)) {
    std::optional<MachineInst> Next = expectedToOptional(decode(Code, At));
    if (!Next || isEndMarker(*Next))
      return false;
    if (Next->opcode() != Opcode::NOP)
      break;
  }
  return true;
}

uint32_t Explorer::reachTarget(const MachineInst &I, uint32_t Stack) {
  switch (getFlowKind(I.opcode())) {
  case FlowKind::Branch:
    return reach(getTarget(I), Stack);
  case FlowKind::Table:
    return readTable(I, Stack);
  case FlowKind::Pop:
    return pop(I, Stack);
  case FlowKind::Call:
    Stack = push(I, Stack, I.Address + WordSize);
    return Failure ? NoStep : reach(getTarget(I), Stack);
  default:
    return NoStep;
  }
}

void Explorer::visit() {
  uint32_t Stack = Graph.Steps[Current].Stack;
  Expected<MachineInst> I = decode(Code, Graph.Steps[Current].I.Address);
  if (!I) {
    Failure = I.takeError();
    return;
  }
  Graph.Steps[Current].I = *I;

  FlowKind Kind = getFlowKind(I->opcode());
  Likelihood Runs = getLikelihood(*I);
  uint32_t Taken = NoStep, Next = NoStep;
  bool FallsThrough = true;
  if (Kind != FlowKind::None && Runs != Likelihood::Never) {
    if ((*I)[Field::Indirect] || I->opcode() == Opcode::PEXIT)
      fail(unsupported("this form of {0} is not supported"),
           I->Form->mnemonic());
    else if (Kind == FlowKind::Push)
      Stack = push(*I, Stack, getTarget(*I));
    else
      Taken = reachTarget(*I, Stack);
    FallsThrough = Kind == FlowKind::Push || Runs == Likelihood::Maybe ||
                   (Kind == FlowKind::Kill && runsOnAfterKill(*I));
  }
  if (FallsThrough && !Failure)
    Next = reach(I->Address + WordSize, Stack);
  Graph.Steps[Current].Taken = Taken;
  Graph.Steps[Current].Next = Next;
}

void Explorer::checkAssumptions() {
  for (auto [Branch, Start] : TablePaths)
    for (uint32_t S = Current = Branch; S != Start; S = Parents[S])
      if (Graph.Steps[S].NumEntries != 1)
        fail(unsupported("the target may come from elsewhere than its table"));

  // What piled up lies between an entry and those above it.
  SmallVector<uint8_t, 16> Doubtful(Stacks.size());
  for (auto [Index, Entry] : enumerate(Stacks))
    Doubtful[Index] =
        Entry.Piled | (Index ? Doubtful[Entry.Below] & ~(1 << Entry.Kind) : 0);
  for (uint32_t S : Pops) {
    const Step &Pop = Graph.Steps[Current = S];
    if (Doubtful[Pop.Stack] >> getEntryKind(Pop.I.opcode()) & 1)
      fail(unsupported(
               "the target of {0} depends on how often a loop has pushed one"),
           Pop.I.Form->mnemonic());
  }
}

Expected<FlowGraph> Explorer::run() {
  if (Error E = decode(Code, skipSchedule(0)).takeError())
    return E;
  size_t Estimate = std::min<size_t>(Code.size() / WordSize, 1 << 12);
  Graph.Steps.reserve(Estimate);
  KnownSteps.reserve(Estimate);
  reach(0, 0);
  while (!Work.empty() && !Failure) {
    Current = Work.pop_back_val();
    visit();
  }
  if (!Failure)
    checkAssumptions();
  if (Failure)
    return std::move(*Failure);
  for (const StackEntry &Entry : Stacks)
    Graph.StackBelow.push_back(Entry.Below);
  return std::move(Graph);
}

Expected<FlowGraph> maxwell::buildFlowGraph(ArrayRef<uint8_t> Code,
                                            ConstantReader ReadConstant) {
  return Explorer(Code, ReadConstant).run();
}

void FlowGraph::forEachSuccessor(const Step &S,
                                 function_ref<void(uint32_t)> Visit) const {
  if (S.Next != NoStep)
    Visit(S.Next);
  if (S.Taken == NoStep)
    return;
  if (getFlowKind(S.I.opcode()) != FlowKind::Table)
    return Visit(S.Taken);
  for (BranchTable::Case Case : Tables[S.Taken].Cases)
    Visit(Case.Step);
}
