//===- FloatText.cpp - Floats as text -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts floats to and from text with APFloat, which ignores the locale.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <charconv>
#include <cmath>

using namespace llvm;
using namespace shaderopt;

/// Far more than any double needs, yet short enough to convert quickly.
static constexpr size_t MaxNumberLength = 400;

static std::optional<APFloat> parseMagnitude(StringRef Text,
                                             const fltSemantics &Semantics) {
  if (Text.equals_insensitive("inf") || Text.starts_with_insensitive("1.#INF"))
    return APFloat::getInf(Semantics);
  if (Text.equals_insensitive("nan") ||
      Text.starts_with_insensitive("1.#QNAN") ||
      Text.starts_with_insensitive("1.#IND"))
    return APFloat::getQNaN(Semantics);
  Text.consume_back_insensitive("f");
  if (Text.empty() || Text.size() > MaxNumberLength ||
      !(isDigit(Text.front()) || Text.front() == '.') ||
      !(isDigit(Text.back()) || Text.back() == '.'))
    return std::nullopt;
  APFloat Value(Semantics);
  if (errorToBool(Value.convertFromString(Text, APFloat::rmNearestTiesToEven)
                      .takeError()))
    return std::nullopt;
  return Value;
}

template <typename BitsT>
static std::optional<BitsT> parse(StringRef Text,
                                  const fltSemantics &Semantics) {
  const bool Negative = Text.consume_front("-");
  if (!Negative)
    Text.consume_front("+");
  BitsT Bits = 0;
  if (Text.consume_front_insensitive("0x")) {
    if (Text.getAsInteger(16, Bits))
      return std::nullopt;
  } else if (std::optional<APFloat> Value = parseMagnitude(Text, Semantics)) {
    Bits = Value->bitcastToAPInt().getZExtValue();
  } else {
    return std::nullopt;
  }
  constexpr BitsT SignBit = ~(~BitsT(0) >> 1);
  return Negative ? Bits ^ SignBit : Bits;
}

std::optional<uint32_t> shaderopt::parseFloat(StringRef Text) {
  return parse<uint32_t>(Text, APFloat::IEEEsingle());
}

std::optional<uint64_t> shaderopt::parseDouble(StringRef Text) {
  return parse<uint64_t>(Text, APFloat::IEEEdouble());
}

template <typename FloatT, typename BitsT>
static void print(raw_ostream &OS, BitsT Bits, unsigned Decimals,
                  const fltSemantics &Semantics) {
  const auto Value = bit_cast<FloatT>(Bits);
  if (!std::isfinite(Value)) {
    OS << format_hex(Bits, 0);
    return;
  }
  char Buffer[MaxNumberLength];
  if (Decimals) {
    const std::to_chars_result Fixed = std::to_chars(
        Buffer, std::end(Buffer), Value, std::chars_format::fixed, Decimals);
    const StringRef Text(Buffer, Fixed.ptr - Buffer);
    if (Fixed.ec == std::errc() && parse<BitsT>(Text, Semantics) == Bits) {
      OS << Text;
      return;
    }
  }
  const char *End = std::to_chars(Buffer, std::end(Buffer), Value).ptr;
  const StringRef Text(Buffer, End - Buffer);
  OS << Text;
  if (Text.find_first_of(".e") == StringRef::npos)
    OS << ".0";
}

void shaderopt::printFloat(raw_ostream &OS, uint32_t Bits, unsigned Decimals) {
  print<float>(OS, Bits, Decimals, APFloat::IEEEsingle());
}

void shaderopt::printDouble(raw_ostream &OS, uint64_t Bits, unsigned Decimals) {
  print<double>(OS, Bits, Decimals, APFloat::IEEEdouble());
}
