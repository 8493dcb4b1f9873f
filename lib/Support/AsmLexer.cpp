//===- AsmLexer.cpp - Scanning of assembly text ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements the lexer for assembly text, and converts UTF-16 input to UTF-8.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/AsmLexer.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace shaderopt;

static bool isLineEnd(char C) { return C == '\n' || C == '\r'; }
static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

StringRef shaderopt::decodeText(StringRef Text, std::string &Storage) {
  const ArrayRef<char> Bytes(Text.data(), Text.size());
  if (hasUTF16ByteOrderMark(Bytes)) {
    // The converter reads whole code units, which the input may not align.
    const std::string Aligned = Text.str();
    Storage.clear();
    if (convertUTF16ToUTF8String(ArrayRef(Aligned.data(), Aligned.size()),
                                 Storage))
      Text = Storage;
  }
  Text.consume_front("\xef\xbb\xbf");
  return Text.rtrim('\0');
}

/// Listings that are copied from web pages have no-break spaces.
static StringRef withPlainSpaces(StringRef Text, std::string &Storage) {
  constexpr StringLiteral NoBreakSpace = "\xc2\xa0";
  if (!Text.contains(NoBreakSpace))
    return Text;
  SmallVector<StringRef, 0> Pieces;
  Text.split(Pieces, NoBreakSpace);
  return Storage = join(Pieces, " ");
}

AsmLexer::AsmLexer(StringRef Input, StringRef CommentStarts)
    : Text(withPlainSpaces(decodeText(Input, Storage), Storage)),
      CommentStarts(CommentStarts), Next(Text.begin()) {}

StringRef AsmLexer::take(size_t Length) {
  const StringRef Taken = rest().take_front(Length);
  Next = Taken.end();
  return Taken;
}

void AsmLexer::skipSpace() {
  while (Next != Text.end() && !isLineEnd(*Next)) {
    if (isSpace(*Next)) {
      ++Next;
    } else if (rest().starts_with("//") || CommentStarts.contains(*Next)) {
      take(rest().find_if(isLineEnd));
    } else if (rest().starts_with("/*")) {
      const size_t End = rest().find("*/", 2);
      if (End == StringRef::npos)
        failAt(Next, "this '/*' comment has no closing '*/'");
      else
        take(End + 2);
    } else {
      return;
    }
  }
}

AsmLexer::Location AsmLexer::location() {
  skipSpace();
  return Next;
}

void AsmLexer::seek(Location Where) {
  if (!failed())
    Next = Where;
}

bool AsmLexer::nextStatement() {
  while (location() != Text.end() && isLineEnd(*Next))
    ++Next;
  return Next != Text.end();
}

char AsmLexer::peek() {
  return location() == Text.end() || isLineEnd(*Next) ? '\n' : *Next;
}

bool AsmLexer::atEndOfLine() { return peek() == '\n'; }

void AsmLexer::expectEndOfLine() {
  if (!atEndOfLine())
    failExpecting("the end of the line");
}

StringRef AsmLexer::restOfLine() {
  return take(rest().find_if(isLineEnd)).trim();
}

bool AsmLexer::consume(char C) {
  return peek() == C && consumePrefix(StringRef(&C, 1));
}

bool AsmLexer::consumePrefix(StringRef Spelling) {
  skipSpace();
  if (!rest().starts_with_insensitive(Spelling))
    return false;
  take(Spelling.size());
  return true;
}

void AsmLexer::expect(char C) {
  if (!consume(C))
    failExpecting("'" + Twine(C) + "'");
}

StringRef AsmLexer::peekWord() {
  skipSpace();
  return rest().take_while(isWordCharacter);
}

StringRef AsmLexer::word() { return take(peekWord().size()); }

bool AsmLexer::consumeWord(StringRef Word) {
  return peekWord().size() == Word.size() && consumePrefix(Word);
}

void AsmLexer::expectWord(StringRef Word) {
  if (!consumeWord(Word))
    failExpecting("'" + Word + "'");
}

StringRef AsmLexer::numberText() {
  skipSpace();
  const StringRef Rest = rest();
  size_t Length = Rest.starts_with("-") || Rest.starts_with("+");
  const bool Hex = Rest.drop_front(Length).starts_with_insensitive("0x");
  for (; Length != Rest.size(); ++Length) {
    const char C = Rest[Length];
    const bool ExponentSign =
        (C == '-' || C == '+') && !Hex && toLower(Rest[Length - 1]) == 'e';
    if (!isAlnum(C) && C != '.' && C != '#' && !ExponentSign)
      break;
  }
  return take(Length);
}

int64_t AsmLexer::integer(int64_t Min, int64_t Max) {
  const Location Start = location();
  const bool Negative = consume('-');
  if (!Negative)
    consume('+');
  const StringRef Digits = peekWord();
  StringRef Rest = Digits;
  const unsigned Radix = Rest.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Magnitude = 0;
  if (Rest.getAsInteger(Radix, Magnitude)) {
    failExpecting("an integer");
    return 0;
  }
  take(Digits.size());
  const auto Value = static_cast<int64_t>(Negative ? 0 - Magnitude : Magnitude);
  if (Magnitude > INT64_MAX || Value < Min || Value > Max) {
    failAt(Start, "expected an integer from {0} to {1}", Min, Max);
    return 0;
  }
  return Value;
}

uint32_t AsmLexer::floatBits() {
  const Location Start = location();
  if (std::optional<uint32_t> Bits = parseFloat(numberText()))
    return *Bits;
  seek(Start);
  failExpecting("a number");
  return 0;
}

void AsmLexer::failExpecting(const Twine &What) {
  constexpr size_t MaxQuoted = 40;
  const StringRef Word = peekWord().take_front(MaxQuoted);
  std::string Found = "the end of the line";
  if (!Word.empty())
    Found = ("'" + Word + "'").str();
  else if (!atEndOfLine())
    Found = isPrint(*Next) ? ("'" + Twine(*Next) + "'").str()
                           : "byte 0x" + toHex(StringRef(Next, 1), true);
  failAt(Next, "expected {0}, found {1}", What.str(), Found);
}

void AsmLexer::setFailure(Location Where, Error Cause) {
  unsigned Line = 1, Column = 1;
  for (Location P = Text.begin(); P != Where; ++P) {
    const bool InCRLF = *P == '\r' && P + 1 != Text.end() && P[1] == '\n';
    const bool ContinuesCharacter = (*P & 0xc0) == 0x80;
    if (isLineEnd(*P) && !InCRLF) {
      ++Line;
      Column = 1;
    } else if (!ContinuesCharacter) {
      ++Column;
    }
  }
  Failure.keep(atLine(Line, Column, std::move(Cause)));
  Next = Text.end();
}
