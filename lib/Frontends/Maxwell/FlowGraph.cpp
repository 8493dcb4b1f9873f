//===- FlowGraph.cpp - Where control goes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the control-flow graph by exploring a program from its entry, with
/// the contents of the flow stack as part of each node's state.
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

/// The top entry of a stack. Equal stacks share one entry, and entry 0 is the
/// empty stack.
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
  /// A bit for each kind of entry of which the hardware may have extra copies
  /// above this one, because a loop pushes them without popping.
  uint8_t Piled = 0;
};

class Explorer {
public:
  Explorer(ArrayRef<uint8_t> Code, Findings &Found, bool IsLenient)
      : Code(Code), Found(Found), IsLenient(IsLenient) {}

  Expected<FlowGraph> run();

private:
  uint32_t reach(int64_t Target, uint32_t Stack);
  uint32_t reachTarget(const MachineInst &I, uint32_t Stack);
  uint32_t findRepeat(const MachineInst &I, uint32_t Stack);
  uint32_t push(const MachineInst &I, uint32_t Stack, int64_t Target);
  uint32_t pop(const MachineInst &I, uint32_t Stack);
  uint32_t reachTable(const MachineInst &I, uint32_t Stack);
  bool runsOnAfterKill(const MachineInst &I);
  Expected<MachineInst> fetch(uint32_t Address);
  void visit();
  void checkAssumptions();

  template <typename... Ts> uint32_t fail(ErrorFormat Format, Ts &&...Args) {
    if (!Failure)
      Failure = errorAtCode(Graph.Steps[Current].I.Address, Format,
                            std::forward<Ts>(Args)...);
    return NoStep;
  }

  ArrayRef<uint8_t> Code;
  Findings &Found;
  bool IsLenient;
  FlowGraph Graph;
  SmallVector<StackEntry, 16> Stacks = {StackEntry()};
  /// Steps and stacks, by an address and a stack.
  DenseMap<uint64_t, uint32_t> KnownSteps, KnownStacks;
  /// The instructions that have pushed, so may be on a stack already.
  DenseSet<uint32_t> Pushers;
  SmallVector<uint32_t, 0> Work, Pops;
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

bool maxwell::isInCode(ArrayRef<uint8_t> Code, int64_t Target) {
  return Target >= 0 && uint64_t(Target) < Code.size() &&
         Target % WordSize == 0 &&
         skipSchedule(Target) + uint64_t(WordSize) <= Code.size();
}

uint32_t Explorer::reach(int64_t Target, uint32_t Stack) {
  if (!isInCode(Code, Target))
    return fail(
        "control flow goes to {0}{1:x}, which is outside the program's code",
        Target < 0 ? "-" : "", std::abs(Target));
  uint32_t Address = skipSchedule(Target);
  auto [Known, IsNew] =
      KnownSteps.try_emplace(makeKey(Address, Stack), Graph.Steps.size());
  if (IsNew) {
    Work.push_back(Known->second);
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

/// Finds an entry that \p I has already pushed. A loop may push in each
/// iteration and never pop; the stack is then treated as it was after the first
/// push.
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
    return fail("{0} has no matching entry to pop from the flow stack",
                I.Form->mnemonic());
  Pops.push_back(Current);
  return reach(Stacks[Entry].Target, Stacks[Entry].Below);
}

uint32_t Explorer::reachTable(const MachineInst &I, uint32_t Stack) {
  const std::set<uint32_t> &Words = Found.Targets[I.Address];
  NumCases += Words.size();
  if (NumCases > MaxSteps)
    return fail(pastLimit("the tables have more than {0} entries in all"),
                MaxSteps);
  BranchTable Table;
  for (uint32_t Word : Words)
    Table.Cases.push_back({Word, reach(getTarget(I) + int32_t(Word), Stack)});
  Graph.Tables.push_back(std::move(Table));
  return Graph.Tables.size() - 1;
}

/// A killed lane may go on as a helper, if there is more to the program.
bool Explorer::runsOnAfterKill(const MachineInst &I) {
  // Padding is shorter than two groups.
  for (uint32_t At = nextAddress(I.Address); At < I.Address + 3 * GroupSize;
       At = nextAddress(At)) {
    std::optional<MachineInst> Next = expectedToOptional(decode(Code, At));
    Graph.End =
        std::max(Graph.End, std::min<uint32_t>(At + WordSize, Code.size()));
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
    return reachTable(I, Stack);
  case FlowKind::Pop:
    return pop(I, Stack);
  case FlowKind::Call:
    Stack = push(I, Stack, I.Address + WordSize);
    return Failure ? NoStep : reach(getTarget(I), Stack);
  default:
    return NoStep;
  }
}

Expected<MachineInst> Explorer::fetch(uint32_t Address) {
  Graph.End = std::max(Graph.End, Address + WordSize);
  Expected<MachineInst> I = decode(Code, Address);
  if (I && getFlowKind(I->opcode()) != FlowKind::None &&
      getLikelihood(*I) != Likelihood::Never &&
      ((*I)[Field::Indirect] || I->opcode() == Opcode::PEXIT))
    I = errorAtCode(Address, unsupported("this form of {0} is not supported"),
                    I->Form->mnemonic());
  if (I || !IsLenient)
    return I;
  constexpr uint64_t Nop = 0x50b0000000070f00;
  Found.Skipped[Address] = toString(I.takeError());
  return MachineInst{Nop, findEncoding(Nop), Address};
}

void Explorer::visit() {
  uint32_t Stack = Graph.Steps[Current].Stack;
  Expected<MachineInst> I = fetch(Graph.Steps[Current].I.Address);
  if (!I) {
    Failure = I.takeError();
    return;
  }
  Graph.Steps[Current].I = *I;
  Graph.Steps[Current].IsSkipped = Found.Skipped.count(I->Address);

  FlowKind Kind = Graph.Steps[Current].getKind();
  Likelihood Runs = getLikelihood(*I);
  uint32_t Taken = NoStep, Next = NoStep;
  bool FallsThrough = true;
  if (Kind != FlowKind::None && Runs != Likelihood::Never) {
    if (Kind == FlowKind::Push)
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
  // The extra copies that a loop pushed lie between an entry and those above
  // it.
  SmallVector<uint8_t, 16> Doubtful(Stacks.size());
  for (auto [Index, Entry] : enumerate(Stacks))
    Doubtful[Index] =
        Entry.Piled | (Index ? Doubtful[Entry.Below] & ~(1 << Entry.Kind) : 0);
  for (uint32_t S : Pops) {
    const Step &Pop = Graph.Steps[Current = S];
    if (Doubtful[Pop.Stack] >> getEntryKind(Pop.I.opcode()) & 1)
      fail(unsupported("the target of {0} depends on how many times a loop has "
                       "pushed to the flow stack"),
           Pop.I.Form->mnemonic());
  }
}

Expected<FlowGraph> Explorer::run() {
  if (!isInCode(Code, 0))
    return decode(Code, skipSchedule(0)).takeError();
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
                                            Findings &Found, bool IsLenient) {
  return Explorer(Code, Found, IsLenient).run();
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
