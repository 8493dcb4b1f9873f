//===- FlowGraph.h - Where control goes -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes a program by following its control flow. The hardware's stack of
/// pushed targets is simulated during translation, so that every branch has
/// fixed targets. Code that is reached with several stacks, such as a function
/// with several callers, is duplicated for each.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H

#include "Modifiers.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <set>

namespace shaderopt::maxwell {

/// The most instructions that a program may have, with its copies.
constexpr unsigned MaxSteps = 1 << 19;
/// The most entries on the flow stack, and in a table of branch targets.
constexpr unsigned MaxStackDepth = 1024;
constexpr unsigned MaxTableEntries = 4096;

constexpr uint32_t NoStep = UINT32_MAX;

/// What can be live after an instruction: the flags of the condition code, and
/// the other lanes of the quad.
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
  /// The number of incoming edges, counting the program's entry as one.
  uint32_t NumEntries = 0;
  /// The `Need` bits that are live after it.
  uint8_t Needs = 0;
  /// Whether it is left out, in the lenient mode.
  bool IsSkipped = false;

  FlowKind getKind() const {
    return IsSkipped ? FlowKind::None : getFlowKind(I.opcode());
  }
};

struct BranchTable {
  struct Case {
    /// The value of the branch's register.
    uint32_t Word;
    uint32_t Step;
  };
  SmallVector<Case, 0> Cases;
};

/// What earlier lowerings of a program have found out, by the addresses of its
/// instructions.
struct Findings {
  /// The values of each indirect branch's register.
  std::map<uint32_t, std::set<uint32_t>> Targets;
  /// Why each instruction that the lenient mode leaves out is unsupported.
  std::map<uint32_t, std::string> Skipped;
};

struct FlowGraph {
  /// The first is the start.
  SmallVector<Step, 0> Steps;
  SmallVector<BranchTable, 0> Tables;
  /// For each stack, the stack that remains after its top entry is popped.
  SmallVector<uint32_t, 16> StackBelow;
  /// The graph depends on no byte of the code from this one on.
  uint32_t End = 0;

  /// Calls \p Visit with the step at the end of each edge that leaves \p S.
  void forEachSuccessor(const Step &S,
                        llvm::function_ref<void(uint32_t)> Visit) const;
};

/// Whether an instruction starts at \p Target.
bool isInCode(ArrayRef<uint8_t> Code, int64_t Target);

/// An indirect branch gets only the targets that \p Found has. If \p IsLenient,
/// an instruction that the graph cannot have is added to its skipped ones.
Expected<FlowGraph> buildFlowGraph(ArrayRef<uint8_t> Code, Findings &Found,
                                   bool IsLenient);

/// Fills in `Step::Needs`, so that no unread flag is ever computed.
void computeNeeds(FlowGraph &Graph);

/// The flags that \p Test depends on.
uint8_t getFlagsRead(Condition Test);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_FLOWGRAPH_H
