//===- Encoding.cpp - Maxwell instructions --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the encoding of an instruction word.
///
//===----------------------------------------------------------------------===//

#include "Encoding.h"
#include "llvm/Support/Endian.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Ends a run of `Candidates`.
constexpr uint16_t NoEncoding = UINT16_MAX;

#include "EncodingTables.inc"

std::optional<StringRef> Item::spelling(unsigned Bits) const {
  const char *Start = detail::Texts + Argument;
  // Skip the spellings of the lower values, each of which ends in a slash.
  for (; Bits; ++Start)
    if (*Start == '/')
      --Bits;
  if (*Start == '?')
    return std::nullopt;
  const char *Stop = Start;
  while (*Stop && *Stop != '/')
    ++Stop;
  return StringRef(Start, Stop - Start);
}

ArrayRef<Encoding> maxwell::getEncodings() { return Encodings; }

static bool isLegal(const Encoding &Form, uint64_t Word) {
  for (const Item *I = detail::Items + Form.Checks; I->Is != Item::End;
       I = I->next(Word))
    if (I->Is == Item::Illegal ||
        (I->Is == Item::Choice && !I->spelling(I->field().bits(Word))))
      return false;
  return true;
}

const Encoding *maxwell::findEncoding(uint64_t Word) {
  for (const uint16_t *Number = Candidates + FirstCandidate[Word >> IndexShift];
       *Number != NoEncoding; ++Number) {
    const Encoding &Form = Encodings[*Number];
    if (Form.Bits.matches(Word))
      return isLegal(Form, Word) ? &Form : nullptr;
  }
  return nullptr;
}

StringRef maxwell::getSpecialRegisterName(unsigned Number) {
  switch (Number) {
#define SPECIAL_REGISTER(Number, Name, Text)                                   \
  case Number:                                                                 \
    return Text;
#include "SpecialRegisters.def"
  default:
    return "";
  }
}

uint64_t maxwell::readWord(ArrayRef<uint8_t> Code, uint32_t Address) {
  return llvm::support::endian::read64le(Code.data() + Address);
}

Expected<MachineInst> maxwell::decode(ArrayRef<uint8_t> Code,
                                      uint32_t Address) {
  if (uint64_t(Address) + WordSize > Code.size())
    return errorAtCode(Address, "the code ends before the program does");
  uint64_t Word = readWord(Code, Address);
  const Encoding *Form = findEncoding(Word);
  if (!Form)
    return errorAtCode(Address, "unknown instruction {0:x16}", Word);
  return MachineInst{Word, Form, Address};
}
