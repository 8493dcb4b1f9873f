//===- FlowGraph.h - Where control goes -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes a program by following its control flow. The hardware's stack of
/// pushed targets is run ahead of time, so that every branch has fixed targets.
/// Code that is reached with several stacks, such as a function with several
/// callers, gets a copy for each.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H

#include "Modifiers.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace shaderopt::maxwell {

/// The most instructions that a program may have, with its copies.
constexpr unsigned MaxSteps = 1 << 19;
/// The most entries on the flow stack, and in a table of branch targets.
constexpr unsigned MaxStackDepth = 1024;
constexpr unsigned MaxTableEntries = 4096;

constexpr uint32_t NoStep = UINT32_MAX;

/// The bits of the condition code, and what else may be needed later.
enum Need : uint8_t {
  ZeroFlag = 1,
  SignFlag = 2,
  CarryFlag = 4,
  OverflowFlag = 8,
  /// The second carry that a sum of three may have.
  SecondCarryFlag = 16,
  AllFlags = 31,
  /// Something reads the other lanes of the quad.
  Neighbours = 32,
};

/// An instruction, reached with one stack.
struct Step {
  MachineInst I;
  /// Identifies the stack; 0 is the empty one.
  uint32_t Stack = 0;
  /// Where control falls through, and where it branches. For a branch through a
  /// table, `Taken` is the table's number.
  uint32_t Next = NoStep, Taken = NoStep;
  /// The edges that come in, counting the program's start.
  uint32_t NumEntries = 0;
  /// The Needs that come after it.
  uint8_t Needs = 0;
  /// Whether it is the load of a branch target from a table.
  bool LoadsTarget = false;
};

struct BranchTable {
  struct Case {
    /// The value of the index register of the load.
    uint32_t Index;
    uint32_t Step;
  };
  SmallVector<Case, 0> Cases;
};

struct FlowGraph {
  /// The first is the start.
  SmallVector<Step, 0> Steps;
  SmallVector<BranchTable, 0> Tables;
  /// Each stack without its top entry.
  SmallVector<uint32_t, 16> StackBelow;

  /// Calls \p Visit with the step at the end of each edge that leaves \p S.
  void forEachSuccessor(const Step &S,
                        llvm::function_ref<void(uint32_t)> Visit) const;
};

/// Gives a word of a constant bank, if that is known.
using ConstantReader = llvm::function_ref<Answer(Place)>;

Expected<FlowGraph> buildFlowGraph(ArrayRef<uint8_t> Code,
                                   ConstantReader ReadConstant);

/// Fills in `Step::Needs`, so that no unread flag is ever computed.
void computeNeeds(FlowGraph &Graph);

/// The flags that \p Test depends on.
uint8_t getFlagsRead(Condition Test);

/// Where the register of a `BRX` comes from: the word at `First` plus the index
/// register of the step `Load`, which is below `Count * Stride`.
struct TableSource {
  uint32_t Load;
  Place First;
  /// Absent if the code shows no bound.
  std::optional<uint32_t> Count;
  uint32_t Stride;
  /// The earliest step that this rests on.
  uint32_t Start;
};

/// Looks back from the step \p Branch. \p Parents has the step that led to
/// each.
std::optional<TableSource> findTableSource(ArrayRef<Step> Steps,
                                           ArrayRef<uint32_t> Parents,
                                           uint32_t Branch);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H
