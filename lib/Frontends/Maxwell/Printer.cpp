//===- Printer.cpp - Prints an instruction --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints one Maxwell instruction by following its encoding's syntax.
///
//===----------------------------------------------------------------------===//

#include "Encoding.h"
#include "RealText.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

static void printHex(int64_t Value, raw_ostream &OS) {
  OS << (Value < 0 ? "-0x" : "0x");
  OS.write_hex(std::abs(Value));
}

static void printRegister(unsigned Number, raw_ostream &OS) {
  if (Number >= RZ)
    OS << "RZ";
  else
    OS << 'R' << Number;
}

static void printBitSet(uint32_t Bits, unsigned Width, raw_ostream &OS) {
  llvm::ListSeparator Comma(",");
  OS << '{';
  for (unsigned Bit = Width; Bit--;)
    if (Bits >> Bit & 1)
      OS << Comma << Bit;
  OS << '}';
}

static void printValue(const Item &Step, const MachineInst &I,
                       raw_ostream &OS) {
  const BitField &Bits = Step.field();
  uint32_t Value = Bits.value(I.Word);
  switch (Step.Is) {
  case Item::Choice:
    OS << *Step.spelling(Value);
    return;
  case Item::Register:
  case Item::NextRegister:
    return printRegister(Value + Step.Argument, OS);
  case Item::SpecialRegister:
    if (StringRef Name = getSpecialRegisterName(Value); !Name.empty())
      OS << Name;
    else
      OS << "SR" << Value;
    return;
  case Item::Hex:
    return printHex(Bits.Signed ? int64_t(int32_t(Value)) : Value, OS);
  case Item::Relative:
    return printHex(I.relativeTarget(), OS);
  case Item::BitSet:
    return printBitSet(Value, Bits.width(), OS);
  default:
    return printReal(Step.Is, Value, OS);
  }
}

void maxwell::print(const MachineInst &I, raw_ostream &OS, unsigned Hints) {
  llvm::ListSeparator Comma(",");
  for (const Item *Step = I.Form->syntax(); Step->Is != Item::End;
       Step = Step->next(I.Word)) {
    switch (Step->Is) {
    case Item::If:
    case Item::Skip:
      break;
    case Item::Separator:
      OS << Comma << ' ';
      break;
    case Item::Text:
      OS << Step->text();
      break;
    case Item::Hint:
      OS << *Step->spelling(Step->field().bits(Hints));
      break;
    default:
      printValue(*Step, I, OS);
    }
  }
}
