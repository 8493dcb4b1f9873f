//===- Matcher.cpp - Reads an instruction ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assembles an instruction by matching its text against an encoding's syntax.
/// Each item that matches fixes some bits, and the search backtracks on a
/// mismatch. It recurses no deeper than a syntax is long.
///
//===----------------------------------------------------------------------===//

#include "Matcher.h"
#include "RealText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using maxwell::BitField;
using maxwell::Item;
using maxwell::Match;
using maxwell::Pattern;

static bool isWordChar(char C) { return isAlnum(C) || C == '_'; }

namespace {

/// The text that is left, and the bits that are settled.
struct Attempt {
  StringRef Rest;
  Pattern Known;
  unsigned Hints = 0;
  bool HasOperand = false;

  bool settle(Pattern Bits) {
    if ((Known.Value ^ Bits.Value) & Known.Mask & Bits.Mask)
      return false;
    Known = {Known.Mask | Bits.Mask, Known.Value | Bits.Value};
    return true;
  }

  /// Fails if the field cannot hold \p Value.
  bool settle(const BitField &Field, int64_t Value) {
    uint64_t Word = Field.deposit(uint64_t(Value) >> Field.Shift);
    uint32_t Held = Field.value(Word);
    return Value == (Field.Signed ? int64_t(int32_t(Held)) : Held) &&
           settle({Field.deposit(~uint64_t(0)), Word});
  }

  /// Spaces are optional everywhere.
  bool consume(StringRef Text) {
    for (char C : Text) {
      Rest = Rest.ltrim();
      if (C != ' ' && !Rest.consume_front(StringRef(&C, 1)))
        return false;
    }
    return true;
  }

  std::optional<int64_t> consumeInteger() {
    Rest = Rest.ltrim();
    bool Negative = Rest.consume_front("-");
    uint32_t Magnitude;
    if (Rest.consumeInteger(Rest.consume_front("0x") ? 16 : 10, Magnitude))
      return std::nullopt;
    return Negative ? -int64_t(Magnitude) : Magnitude;
  }
};

class Matcher {
public:
  Matcher(uint32_t Address, const StringMap<uint32_t> &Labels, Match &Result)
      : Address(Address), Labels(Labels), Result(Result) {}

  bool match(const Item *Step, Attempt A);

private:
  bool finish(const Attempt &A);
  bool matchIf(const Item *Step, const Attempt &A);
  bool matchChoice(const Item *Step, const Attempt &A);
  bool matchSimple(const Item &Step, Attempt &A) const;
  std::optional<int64_t> readValue(const Item &Step, Attempt &A) const;
  std::optional<int64_t> readTarget(Attempt &A) const;

  uint32_t Address;
  const StringMap<uint32_t> &Labels;
  Match &Result;
  /// The conditions that the path so far takes to be false.
  SmallVector<Pattern, 8> Denied;
};

} // namespace

static std::optional<int64_t> readRegister(Attempt &A) {
  if (!A.consume("R"))
    return std::nullopt;
  if (A.Rest.consume_front("Z"))
    return maxwell::RZ;
  unsigned Number;
  if (A.Rest.consumeInteger(10, Number) || Number >= maxwell::RZ)
    return std::nullopt;
  return Number;
}

static std::optional<int64_t> readSpecialRegister(Attempt &A) {
  StringRef Name = A.Rest.trim();
  for (unsigned Number = 0; Number <= UINT8_MAX && !Name.empty(); ++Number)
    if (Name == maxwell::getSpecialRegisterName(Number) && A.consume(Name))
      return Number;
  return A.consume("SR") ? A.consumeInteger() : std::nullopt;
}

static std::optional<int64_t> readBitSet(Attempt &A) {
  if (!A.consume("{"))
    return std::nullopt;
  int64_t Bits = 0;
  do {
    std::optional<int64_t> Bit = A.consumeInteger();
    if (!Bit || !isUInt<5>(*Bit))
      return std::nullopt;
    Bits |= int64_t(1) << *Bit;
  } while (A.consume(","));
  return A.consume("}") ? std::optional(Bits) : std::nullopt;
}

std::optional<int64_t> Matcher::readTarget(Attempt &A) const {
  A.Rest = A.Rest.ltrim();
  auto Label = Labels.find(A.Rest.take_while(isWordChar));
  std::optional<int64_t> Target;
  if (Label == Labels.end())
    Target = A.consumeInteger();
  else if (A.consume(Label->first()))
    Target = Label->second;
  if (Target)
    *Target -= Address + maxwell::WordSize;
  return Target;
}

std::optional<int64_t> Matcher::readValue(const Item &Step, Attempt &A) const {
  switch (Step.Is) {
  case Item::Register:
    return readRegister(A);
  case Item::SpecialRegister:
    return readSpecialRegister(A);
  case Item::Hex:
    return A.consumeInteger();
  case Item::Relative:
    return readTarget(A);
  case Item::BitSet:
    return readBitSet(A);
  default:
    A.Rest = A.Rest.ltrim();
    return maxwell::consumeReal(Step.Is, A.Rest);
  }
}

bool Matcher::matchSimple(const Item &Step, Attempt &A) const {
  switch (Step.Is) {
  case Item::Illegal:
    return false;
  case Item::Separator:
    return !std::exchange(A.HasOperand, true) || A.consume(",");
  case Item::Text:
    // The syntax leaves out an offset of zero.
    if (Attempt Zero = A;
        Step.text() == "]" && Zero.consume("+") && Zero.consumeInteger() == 0)
      A = Zero;
    return A.consume(Step.text());
  case Item::NextRegister:
    return readRegister(A) ==
           std::min(Step.field().bits(A.Known.Value) + Step.Argument,
                    maxwell::RZ);
  default:
    std::optional<int64_t> Value = readValue(Step, A);
    return Value && A.settle(Step.field(), *Value);
  }
}

bool Matcher::matchChoice(const Item *Step, const Attempt &A) {
  const BitField &Field = Step->field();
  for (unsigned Bits = 0; Bits >> Field.width() == 0; ++Bits) {
    std::optional<StringRef> Spelling = Step->spelling(Bits);
    Attempt Next = A;
    if (!Spelling || !Next.consume(*Spelling))
      continue;
    if (Step->Is == Item::Hint)
      Next.Hints |= Field.deposit(Bits);
    else if (!Next.settle(Field, Bits))
      continue;
    if (match(Step + 1, Next))
      return true;
  }
  return false;
}

bool Matcher::matchIf(const Item *Step, const Attempt &A) {
  Attempt Taken = A;
  if (Taken.settle(Step->condition()) && match(Step + 1, Taken))
    return true;
  Denied.push_back(Step->condition());
  bool Matched = match(Step + 1 + Step->Argument, A);
  Denied.pop_back();
  return Matched;
}

bool Matcher::finish(const Attempt &A) {
  if (!A.Rest.ltrim().empty() || any_of(Denied, [&](Pattern Condition) {
        return Condition.matches(A.Known.Value);
      }))
    return false;
  Result.Word = A.Known.Value;
  Result.Hints = A.Hints;
  return true;
}

bool Matcher::match(const Item *Step, Attempt A) {
  for (;; ++Step) {
    Result.Furthest = std::max(Result.Furthest, A.Rest.ltrim().begin());
    switch (Step->Is) {
    case Item::End:
      return finish(A);
    case Item::If:
      return matchIf(Step, A);
    case Item::Choice:
    case Item::Hint:
      return matchChoice(Step, A);
    case Item::Skip:
      Step += Step->Argument;
      break;
    default:
      if (!matchSimple(*Step, A))
        return false;
    }
  }
}

StringRef maxwell::findMnemonic(StringRef Text) {
  if (Text.starts_with("@"))
    Text = Text.drop_until(isSpace).ltrim();
  return Text.take_while(isWordChar);
}

Match maxwell::matchInstruction(StringRef Text, uint32_t Address,
                                const StringMap<uint32_t> &Labels) {
  Match Result;
  Result.Furthest = Text.begin();
  StringRef Mnemonic = findMnemonic(Text);
  for (const Encoding &Form : getEncodings())
    if (Form.mnemonic() == Mnemonic &&
        Matcher(Address, Labels, Result)
            .match(Form.syntax(), {Text, Form.Bits}))
      break;
  return Result;
}
