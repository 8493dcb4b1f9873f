//===- RealText.cpp - Maxwell's float immediates --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and reads halves, floats and doubles as nvdisasm spells them.
///
//===----------------------------------------------------------------------===//

#include "RealText.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

static const fltSemantics &getSemantics(Item::Kind Kind) {
  return Kind == Item::Half    ? APFloat::IEEEhalf()
         : Kind == Item::Float ? APFloat::IEEEsingle()
                               : APFloat::IEEEdouble();
}

/// The bits below those that an instruction has.
static unsigned getDroppedBits(Item::Kind Kind) {
  return Kind == Item::Double ? 32 : 0;
}

void maxwell::printReal(Item::Kind Kind, uint32_t Bits, raw_ostream &OS) {
  const fltSemantics &Semantics = getSemantics(Kind);
  APFloat Number(Semantics, APInt(APFloat::getSizeInBits(Semantics),
                                  uint64_t(Bits) << getDroppedBits(Kind)));
  if (!Number.isFinite()) {
    // nvdisasm widens the others to a double first, which makes a NaN quiet.
    bool Signals = Kind == Item::Double && Number.isSignaling();
    OS << (Number.isNegative() ? '-' : '+')
       << (Number.isInfinity() ? "INF "
           : Signals           ? "SNAN "
                               : "QNAN ");
    return;
  }
  if (Number.isNegZero()) {
    OS << "-0.0 ";
    return;
  }
  constexpr int Digits = 20;
  constexpr double LeastWithExponent = 1e9;
  double Value = Number.convertToDouble();
  char Text[2 * Digits];
  auto Format = std::abs(Value) < LeastWithExponent
                    ? std::chars_format::general
                    : std::chars_format::scientific;
  char *End = std::to_chars(Text, std::end(Text), Value, Format, Digits).ptr;
  OS.write(Text, End - Text);
}

/// The length of the decimal number at the front of \p Text. A point that no
/// digit follows starts a modifier.
static size_t measureDecimal(StringRef Text) {
  size_t Length = 0;
  auto Extend = [&](StringRef Start) {
    StringRef Rest = Text.drop_front(Length);
    if (!Rest.consume_front_insensitive(Start))
      return;
    if (size_t Digits = Rest.take_while(isDigit).size())
      Length += Start.size() + Digits;
  };
  for (StringRef Start : {"", ".", "e", "e+", "e-"})
    Extend(Start);
  return Length;
}

static std::optional<APFloat> consumeMagnitude(const fltSemantics &Semantics,
                                               StringRef &Text) {
  if (Text.consume_front("INF"))
    return APFloat::getInf(Semantics);
  if (Text.consume_front("QNAN"))
    return APFloat::getQNaN(Semantics);
  if (Text.consume_front("SNAN"))
    return APFloat::getSNaN(Semantics);
  size_t Length = measureDecimal(Text);
  APFloat Number(Semantics);
  auto Status = expectedToOptional(Number.convertFromString(
      Text.take_front(Length), APFloat::rmNearestTiesToEven));
  if (!Status || (*Status & APFloat::opOverflow))
    return std::nullopt;
  Text = Text.drop_front(Length);
  return Number;
}

std::optional<uint32_t> maxwell::consumeReal(Item::Kind Kind, StringRef &Text) {
  bool Negative = Text.consume_front("-");
  if (!Negative)
    Text.consume_front("+");
  std::optional<APFloat> Number = consumeMagnitude(getSemantics(Kind), Text);
  if (!Number)
    return std::nullopt;
  if (Negative)
    Number->changeSign();
  uint64_t Bits = Number->bitcastToAPInt().getZExtValue();
  if (Bits & maskTrailingOnes<uint64_t>(getDroppedBits(Kind)))
    return std::nullopt;
  return Bits >> getDroppedBits(Kind);
}
