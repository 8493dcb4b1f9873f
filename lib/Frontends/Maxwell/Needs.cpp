//===- Needs.cpp - What each instruction's successors need ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes which flags of the condition code are live after each instruction.
/// Most instructions set all the flags, and the code uses only one.
///
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

uint8_t maxwell::getFlagsRead(Condition Test) {
  switch (Test) {
  case Condition::F:
  case Condition::T:
    return 0;
  case Condition::NE:
  case Condition::EQU:
    return ZeroFlag;
  case Condition::SFF:
  case Condition::SFT:
    return SignFlag;
  case Condition::LO:
  case Condition::HS:
    return CarryFlag;
  case Condition::OFF:
  case Condition::OFT:
    return OverflowFlag;
  case Condition::LS:
  case Condition::HI:
    return ZeroFlag | CarryFlag;
  case Condition::GE:
  case Condition::LTU:
    return SignFlag | OverflowFlag;
  case Condition::LT:
  case Condition::LE:
  case Condition::GT:
  case Condition::LEU:
  case Condition::GTU:
  case Condition::GEU:
    return ZeroFlag | SignFlag | OverflowFlag;
  default:
    return ZeroFlag | SignFlag;
  }
}

/// What \p I itself needs, given that \p After is needed after it.
static uint8_t getUses(const MachineInst &I, uint8_t After) {
  switch (I.opcode()) {
  case Opcode::TEX:
  case Opcode::TEXS:
    return hasImplicitLevel(I.get<LevelMode>(Field::Level)) ? Neighbours : 0;
  case Opcode::TMML:
  case Opcode::SHFL:
  case Opcode::FSWZADD:
    return Neighbours;
  case Opcode::P2R:
    return I[Field::Mode] ? AllFlags : 0;
  case Opcode::IMNMX:
    return I[Field::Mode] ? ZeroFlag | SignFlag : 0;
  case Opcode::ISET:
  case Opcode::ISETP:
    return I[Field::X] ? ZeroFlag | CarryFlag : 0;
  case Opcode::LOP:
  case Opcode::LOP3:
    return I[Field::X] ? ZeroFlag : 0;
  default:
    break;
  }
  if (I.has(Field::CCTest))
    return getFlagsRead(I.get<Condition>(Field::CCTest));
  if (!I[Field::X])
    return 0;
  return CarryFlag | (After & ZeroFlag) |
         (I.opcode() == Opcode::IADD3 ? SecondCarryFlag : 0);
}

static uint8_t getNeedsBefore(const Step &S) {
  bool Overwrites = S.I[Field::WritesCC] && S.I[Field::Guard] == PT;
  return getUses(S.I, S.Needs) | (S.Needs & ~(Overwrites ? AllFlags : 0));
}

void maxwell::computeNeeds(FlowGraph &Graph) {
  // Each step's predecessors, as a list through one array.
  struct Edge {
    uint32_t From, Next;
  };
  SmallVector<Edge, 0> Edges;
  SmallVector<uint32_t, 0> FirstEdge(Graph.Steps.size(), NoStep), Work;
  Edges.reserve(Graph.Steps.size());
  for (uint32_t From = 0; From != Graph.Steps.size(); ++From) {
    const Step &S = Graph.Steps[From];
    Graph.forEachSuccessor(S, [&](uint32_t To) {
      Edges.push_back({From, FirstEdge[To]});
      FirstEdge[To] = Edges.size() - 1;
    });
    if (getUses(S.I, 0))
      Work.push_back(From);
  }

  while (!Work.empty()) {
    uint32_t To = Work.pop_back_val();
    uint8_t Needs = getNeedsBefore(Graph.Steps[To]);
    for (uint32_t E = FirstEdge[To]; E != NoStep; E = Edges[E].Next) {
      Step &From = Graph.Steps[Edges[E].From];
      if (Needs & ~From.Needs) {
        From.Needs |= Needs;
        Work.push_back(Edges[E].From);
      }
    }
  }
}
