//===- Assembler.cpp - Assembles a listing --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a listing in nvdisasm's syntax, with labels and directives, into a
/// program.
///
//===----------------------------------------------------------------------===//

#include "Directives.h"
#include "Matcher.h"
#include "shaderopt/Frontends/Maxwell.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The scheduling word for three instructions: the maximum stall count, no
/// barrier set and none waited for.
constexpr uint64_t PlainSchedule = 0x001fbc00fde007ef;
constexpr StringLiteral Padding = "NOP";
/// Starts a word that is given as a number.
constexpr StringLiteral WordDirective = ".word";

static bool isMnemonic(StringRef Name) {
  return any_of(getEncodings(),
                [&](const Encoding &Form) { return Form.mnemonic() == Name; });
}

/// Takes the rest of an instruction, and its semicolon if it has one.
static StringRef takeInstruction(AsmLexer &Lex) {
  const char *Start = Lex.location();
  StringRef Text =
      StringRef(Start, Lex.text().end() - Start).take_until([](char C) {
        return C == ';' || C == '/' || C == '\n';
      });
  Lex.seek(Text.end());
  Lex.consume(';');
  return Text.rtrim();
}

/// Takes "name:" if that is next.
static StringRef takeLabel(AsmLexer &Lex) {
  AsmLexer::Location Start = Lex.location();
  StringRef Name = Lex.word();
  if (!Name.empty() && Lex.consume(':'))
    return Name;
  Lex.seek(Start);
  return "";
}

bool maxwell::recognizeText(StringRef Text) {
  AsmLexer Lex(Text);
  while (Lex.nextStatement() && !takeLabel(Lex).empty()) {
  }
  if (Lex.consume('.'))
    return is_contained({"stage", "dksh", "headerflags"}, Lex.word());
  return isMnemonic(findMnemonic(takeInstruction(Lex)));
}

namespace {

class Assembler {
public:
  explicit Assembler(StringRef Text) : Lex(Text) {}

  Error run(SmallVectorImpl<uint8_t> &Out, InstructionStarts *Starts);

private:
  void readStatement();
  Match encode(StringRef Text, uint32_t Address);
  void encodeAll();

  AsmLexer Lex;
  Program P;
  SmallVector<uint8_t, 0> Code, Literals;
  SmallVector<StringRef, 0> Instructions;
  StringMap<uint32_t> Labels;
  uint32_t NextAddress = skipSchedule(0);
};

} // namespace

void Assembler::readStatement() {
  AsmLexer::Location Start = Lex.location();
  if (StringRef Label = takeLabel(Lex); !Label.empty()) {
    if (!Labels.try_emplace(Label, NextAddress).second)
      Lex.failAt(Start, "the label '{0}' is already defined", Label);
    return;
  }
  if (Lex.consume('.') && Lex.peekWord() != WordDirective.drop_front()) {
    // nvdisasm starts its listings with the flags of an ELF header.
    if (StringRef Name = Lex.word(); Name == "headerflags")
      Lex.restOfLine();
    else
      parseDirective(Name, Lex, P, Literals);
    return Lex.expectEndOfLine();
  }
  Lex.seek(Start);
  Instructions.push_back(takeInstruction(Lex));
  if (Instructions.back().empty())
    Lex.failAt(Start, "expected an instruction");
  NextAddress = nextAddress(NextAddress);
  if (NextAddress > MaxCodeSize)
    Lex.failAt(Start, pastLimit("the code has more than {0} bytes"),
               MaxCodeSize);
}

Match Assembler::encode(StringRef Text, uint32_t Address) {
  if (uint64_t Word; Text.consume_front(WordDirective)) {
    if (!Text.ltrim().getAsInteger(0, Word))
      return {Word};
    Lex.failAt(Text.begin(), "expected a 64-bit number");
    return {};
  }
  Match M = matchInstruction(Text, Address, Labels);
  if (M.Word)
    return M;
  StringRef Mnemonic = findMnemonic(Text);
  if (!isMnemonic(Mnemonic))
    Lex.failAt(Mnemonic.begin(), "unknown instruction '{0}'", Mnemonic);
  else if (M.Furthest == Text.end())
    Lex.failAt(M.Furthest, "{0} needs more operands or modifiers here",
               Mnemonic);
  else
    Lex.failAt(M.Furthest, "no form of {0} continues with '{1}'", Mnemonic,
               StringRef(M.Furthest, Text.end() - M.Furthest));
  return M;
}

void Assembler::encodeAll() {
  constexpr unsigned InstructionsInGroup = GroupSize / WordSize - 1;
  Instructions.resize(alignTo(Instructions.size(), InstructionsInGroup),
                      Padding);
  SmallVector<ulittle64_t, 0> Words;
  for (StringRef Text : Instructions) {
    if (Words.size() * WordSize % GroupSize == 0)
      Words.emplace_back(PlainSchedule);
    uint32_t Address = Words.size() * WordSize;
    Match M = encode(Text, Address);
    if (!M.Word)
      return;
    Words[alignDown(Address, GroupSize) / WordSize] |=
        uint64_t(M.Hints) << getHintPosition(Address);
    Words.emplace_back(*M.Word);
  }
  appendBytes<ulittle64_t>(Code, Words);
}

Error Assembler::run(SmallVectorImpl<uint8_t> &Out, InstructionStarts *Starts) {
  while (Lex.nextStatement())
    readStatement();
  if (Starts)
    for (const StringRef Text : Instructions)
      Starts->push_back(Text.data() - Lex.text().data());
  if (!Lex.failed())
    encodeAll();
  if (Lex.failed())
    return Lex.takeError();

  P.Code = Code;
  if (!Literals.empty())
    P.Banks[LiteralBank] = Literals;
  if (P.Wrapper == Wrapper::DKSH)
    writeDKSH(P, Out);
  else
    writeHeaderAndCode(P, Out);
  return Error::success();
}

Error maxwell::assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out,
                        InstructionStarts *Starts) {
  return Assembler(Text).run(Out, Starts);
}
