//===- Denormals.cpp - What a program does with denormals -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds whether a program's instructions keep or flush denormals, and flushes
/// explicitly where the shader's mode does not.
///
//===----------------------------------------------------------------------===//

#include "Denormals.h"
#include "Machine.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Whether the result of \p I depends on what it does with denormal floats.
static bool seesDenormals(const MachineInst &I) {
  auto From = I.get<NumberSize>(Field::SrcSize);
  auto To = I.get<NumberSize>(Field::DstSize);
  auto Mode = I.get<Rounding>(Field::Round);
  bool RoundsAway = Mode == Rounding::Up || Mode == Rounding::Down;
  switch (I.opcode()) {
  case Opcode::FADD:
  case Opcode::FMUL:
  case Opcode::FFMA:
  case Opcode::FMNMX:
  case Opcode::FSET:
  case Opcode::FSETP:
  case Opcode::FCMP:
    return true;
  case Opcode::F2F:
    if (From != NumberSize::Word)
      return From == NumberSize::Double && To == NumberSize::Word;
    return To == NumberSize::Double || RoundsAway ||
           (To == NumberSize::Word && !I[Field::ToInteger]);
  case Opcode::F2I:
    return From == NumberSize::Word && RoundsAway;
  default:
    return false;
  }
}

void DenormalUse::add(const FlowGraph &Graph) {
  for (const Step &S : Graph.Steps)
    if (seesDenormals(S.I))
      (S.I[Field::Denormals] ? Flushes : Keeps) = true;
}

Value *Machine::flush(Value *V) {
  if (!FlushesByHand || !I[Field::Denormals] || V->getType() != F32 ||
      !seesDenormals(I) || Flushed.contains(V))
    return V;
  constexpr uint32_t Sign = 1u << 31, Exponent = 0xff << 23;
  Value *Bits = B.CreateBitCast(V, I32);
  Value *IsTiny = B.CreateIsNull(B.CreateAnd(Bits, Exponent));
  V = B.CreateBitCast(B.CreateSelect(IsTiny, B.CreateAnd(Bits, Sign), Bits),
                      F32);
  Flushed.insert(V);
  return V;
}
