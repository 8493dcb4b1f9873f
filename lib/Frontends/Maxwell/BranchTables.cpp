//===- BranchTables.cpp - Finds a branch's table --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes the code before an indirect branch: an index that is bounded and
/// scaled, and a load from a constant bank.
///
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

/// How many registers from its destination an instruction may write.
static unsigned getMostWritten(const MachineInst &I) {
  constexpr unsigned Most = 4;
  if (I.opcode() == Opcode::ALD)
    return I[Field::Size] + 1;
  if (I.has(Field::Shape) || I.opcode() == Opcode::TXQ)
    return Most;
  if (I.has(Field::Size))
    return getNumWords(I.get<AccessSize>(Field::Size));
  bool MayBeWide =
      I.get<NumberSize>(Field::DstSize) == NumberSize::Double ||
      llvm::is_contained({Opcode::DADD, Opcode::DMUL, Opcode::DFMA,
                          Opcode::DMNMX, Opcode::ATOM, Opcode::ATOMS},
                         I.opcode());
  return MayBeWide ? 2 : 1;
}

namespace {

/// Walks back along the path by which a step was first reached.
struct Cursor {
  ArrayRef<Step> Steps;
  ArrayRef<uint32_t> Parents;
  uint32_t At;

  /// Moves to the last write of \p Register. Null unless that always runs and
  /// starts at this register.
  const MachineInst *findWrite(unsigned Register) {
    constexpr unsigned MaxDistance = 128;
    for (unsigned Distance = 0; At && Distance != MaxDistance; ++Distance) {
      const MachineInst &I = Steps[At = Parents[At]].I;
      auto Writes = [&](Field F) {
        return I.has(F) && Register - I[F] < getMostWritten(I);
      };
      if (Writes(Field::Rd) || Writes(Field::Rd2))
        return I[Field::Rd] == Register && I[Field::Guard] == PT ? &I : nullptr;
    }
    return nullptr;
  }
};

} // namespace

/// Whether \p I gives at most its immediate.
static bool isBound(const MachineInst &I) {
  if (!I.has(Field::Imm))
    return false;
  if (I.opcode() == Opcode::LOP)
    return I.get<Logic>(Field::Mode) == Logic::And && !I[Field::InvB];
  return I.opcode() == Opcode::IMNMX && !I[Field::Signed] && !I[Field::Mode] &&
         I[Field::Pc] == PT;
}

std::optional<TableSource> maxwell::findTableSource(ArrayRef<Step> Steps,
                                                    ArrayRef<uint32_t> Parents,
                                                    uint32_t Branch) {
  Cursor Back{Steps, Parents, Branch};
  const MachineInst *Load = Back.findWrite(Steps[Branch].I[Field::Ra]);
  if (!Load || Load->opcode() != Opcode::LDC || (*Load)[Field::Mode] ||
      Load->get<AccessSize>(Field::Size) != AccessSize::B32 ||
      (*Load)[Field::Bank] >= NumBanks)
    return std::nullopt;
  TableSource Source = {
      Back.At,
      makePlace((*Load)[Field::Bank], uint16_t((*Load)[Field::Offset])),
      /*Count=*/1, /*Stride=*/4, Back.At};
  if (Source.First % 4)
    return std::nullopt;
  if ((*Load)[Field::Ra] == RZ)
    return Source;

  Source.Count = std::nullopt;
  const MachineInst *Scale = Back.findWrite((*Load)[Field::Ra]);
  constexpr unsigned LeastShift = 2, MostShift = 4;
  if (!Scale || Scale->opcode() != Opcode::SHL ||
      (*Scale)[Field::Imm] < LeastShift || (*Scale)[Field::Imm] > MostShift)
    return Source;
  const MachineInst *Bound = Back.findWrite((*Scale)[Field::Ra]);
  if (!Bound || !isBound(*Bound))
    return Source;
  Source.Count = llvm::SaturatingAdd((*Bound)[Field::Imm], 1u);
  Source.Stride = 1 << (*Scale)[Field::Imm];
  Source.Start = Back.At;
  return Source;
}
