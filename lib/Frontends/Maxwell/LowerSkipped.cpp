//===- LowerSkipped.cpp - Lowers what the lenient mode leaves out ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives zeros for the registers, predicates and flags that an unsupported
/// instruction writes.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// How many registers from its destination on \p I writes.
static unsigned countResults(const MachineInst &I) {
  switch (I.opcode()) {
  case Opcode::ALD:
    return I[Field::Size] + 1;
  case Opcode::TXQ:
  case Opcode::TXA:
    return popcount(I[Field::Mask]);
  case Opcode::SULD:
    if (!I[Field::Raw])
      return popcount(I[Field::Mask]);
    break;
  case Opcode::ATOM:
  case Opcode::ATOMS:
  case Opcode::SUATOM:
    return isWideAtomic(I, getAtomicType(I)) ? 2 : 1;
  case Opcode::DADD:
  case Opcode::DMUL:
  case Opcode::DFMA:
  case Opcode::DMNMX:
    return 2;
  default:
    break;
  }
  if (I.has(Field::Size))
    return getNumWords(I.get<AccessSize>(Field::Size));
  return I.get<NumberSize>(Field::DstSize) == NumberSize::Double ? 2 : 1;
}

void maxwell::lowerSkipped(Machine &M) {
  if (is_contained({Opcode::TEX, Opcode::TEXS, Opcode::TLD, Opcode::TLDS,
                    Opcode::TLD4, Opcode::TLD4S, Opcode::TXD, Opcode::TMML},
                   M.I.opcode())) {
    clearTextureResults(M);
  } else if (M.I.has(Field::Rd)) {
    M.setResult(M.number(0));
    for (unsigned Word = 1; Word < countResults(M.I); ++Word)
      M.set(Field::Rd, M.number(0), Word);
  }
  M.setPredicate(Field::Pd, M.B.getFalse());
  M.setPredicate(Field::Pq, M.B.getFalse());
}
