//===- Assembler.cpp - Assembles a DXBC listing ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assembles a DXBC listing.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "InstructionText.h"
#include "Nesting.h"
#include "Parts.h"
#include "RenderDoc.h"
#include "Spellings.h"
#include "shaderopt/Frontends/DXBC.h"
#include "shaderopt/Support/AsmLexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// Moves to the next statement, past what fxc's options add to a listing:
/// `#line` and `#if 0`, and numbers and offsets before instructions. The
/// `#endif` of a C header ends the listing.
static bool nextStatement(AsmLexer &Lex) {
  while (Lex.nextStatement() && Lex.consume('#')) {
    if (Lex.consumeWord("endif"))
      return false;
    Lex.restOfLine();
  }
  const AsmLexer::Location Start = Lex.location();
  while (isDigit(Lex.peek()))
    Lex.word();
  if (Lex.location() != Start && !Lex.consume(':'))
    Lex.seek(Start);
  return Lex.nextStatement();
}

/// Parses a word such as `ps_5_0`.
static std::optional<Version> parseProfile(StringRef Word) {
  auto [Stage, Numbers] = Word.split('_');
  auto [Major, Minor] = Numbers.split('_');
  const std::optional<uint32_t> Kind = findName(getProfileNames(), Stage);
  Version Model = {static_cast<ProgramKind>(Kind.value_or(0))};
  if (!Kind || Major.getAsInteger(10, Model.Major) ||
      Minor.getAsInteger(10, Model.Minor) || !Model.isKnown())
    return std::nullopt;
  return Model;
}

/// Moves to the profile, and parses it. For a `level_9` target, fxc first lists
/// the same shader for Direct3D 9 hardware.
static std::optional<Version> findProfile(AsmLexer &Lex) {
  nextStatement(Lex);
  const StringRef Comments(Lex.text().data(),
                           Lex.location() - Lex.text().data());
  if (Comments.contains("Level9 shader bytecode") ||
      Comments.contains("XNA Prepass shader bytecode") ||
      Comments.contains("XNA shader bytecode"))
    while (nextStatement(Lex) && !parseProfile(Lex.peekWord()))
      Lex.restOfLine();
  return parseProfile(Lex.peekWord());
}

bool dxbc::recognizeText(StringRef Text) {
  AsmLexer Lex(Text);
  if (Lex.nextStatement() && Lex.consumePrefix(renderdoc::HashTitle))
    Lex.restOfLine();
  return findProfile(Lex).has_value();
}

static void parseCode(AsmLexer &Lex, Version Model, TokenBuffer &Tokens,
                      InstructionStarts *Starts) {
  NestingChecker Nesting;
  AsmLexer::Location Start = Lex.location();
  const auto Report = [&](Error E) {
    if (E)
      Lex.failAt(Start, "{0}", toString(std::move(E)));
  };
  while (nextStatement(Lex)) {
    Start = Lex.location();
    if (Starts)
      Starts->push_back(Start - Lex.text().data());
    const size_t First = Tokens.size();
    parseInstruction(Lex, Model, Tokens);
    if (!Lex.failed())
      Report(Nesting.visit(field::Opcode.get<Opcode>(Tokens[First])));
  }
  Report(Nesting.finish());
}

Error dxbc::assemble(StringRef Text, ArrayRef<uint8_t> Original,
                     SmallVectorImpl<uint8_t> &Out,
                     std::vector<std::string> &Warnings,
                     InstructionStarts *Starts) {
  std::optional<ShaderFile> Kept;
  if (!Original.empty())
    if (Error E = Kept.emplace().read(Original))
      return withKind(ErrorKind::Usage, inContext("--original", std::move(E)));
  const ShaderFile *Old = Kept ? &*Kept : nullptr;

  const AsmLexer Given(Text);
  const bool IsRenderDoc = renderdoc::recognize(Given.text());
  std::string Respelled;
  if (IsRenderDoc)
    if (Error E = renderdoc::respell(Given.text(), Old).moveInto(Respelled))
      return E;
  AsmLexer Lex(IsRenderDoc ? Respelled : Given.text());
  const std::optional<Version> Model = findProfile(Lex);
  if (!Model) {
    Lex.failExpecting("a profile from 4.0 to 5.1, such as 'ps_5_0'");
    return Lex.takeError();
  }
  if (Old && Old->Code.version().Kind != Model->Kind)
    return makeError(
        wrongUsage("--original is for another stage than this {0} listing; "
                   "give the bytecode that the listing was made from"),
        Lex.peekWord());
  Lex.word();
  Lex.expectEndOfLine();
  TokenBuffer Tokens;
  ListedParts Listed = parseComments(Lex, Model->Kind);
  parseCode(Lex, *Model, Tokens, IsRenderDoc ? nullptr : Starts);
  if (Lex.failed())
    return Lex.takeError();

  if (IsRenderDoc && Old)
    renderdoc::restoreLostBits(Tokens, *Model, Old->Code);
  else if (IsRenderDoc)
    Warnings.emplace_back(
        "RenderDoc's listing has no signatures, and rounds each number that "
        "looks like a float; give the shader's bytecode with "
        "--original to keep both");
  SmallVector<uint8_t, 0> Code;
  encodeProgram(*Model, Tokens, Code);
  return writeParts(Code, Listed, Lex.text(), Old, Out, Warnings);
}
