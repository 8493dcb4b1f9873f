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
#include "Spellings.h"
#include "SystemValues.h"
#include "shaderopt/Frontends/DXBC.h"
#include "shaderopt/Support/AsmLexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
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
  return findProfile(Lex).has_value();
}

static void parseCode(AsmLexer &Lex, Version Model, TokenBuffer &Tokens) {
  NestingChecker Nesting;
  AsmLexer::Location Start = Lex.location();
  const auto Report = [&](Error E) {
    if (E)
      Lex.failAt(Start, "{0}", toString(std::move(E)));
  };
  while (nextStatement(Lex)) {
    Start = Lex.location();
    const size_t First = Tokens.size();
    parseInstruction(Lex, Model, Tokens);
    if (!Lex.failed())
      Report(Nesting.visit(field::Opcode.get<Opcode>(Tokens[First])));
  }
  Report(Nesting.finish());
}

/// The layout that fxc gives a signature of \p Code.
static SignatureLayout getUsualLayout(const Program &Code, SignatureKind Kind) {
  if (any_of(Code.instructions(), [](const Statement &I) {
        return I.opcode() == Opcode::DclGlobalFlags &&
               (I.get(field::GlobalFlags) & EnableMinimumPrecision);
      }))
    return SignatureLayout::WithPrecision;
  const Version Model = Code.version();
  return Kind == SignatureKind::Output && Model.Kind == ProgramKind::Geometry &&
                 Model.Major >= 5
             ? SignatureLayout::WithStream
             : SignatureLayout::Basic;
}

static Error writeParts(Version Model, ArrayRef<uint32_t> Tokens,
                        ListedParts &Listed, SmallVectorImpl<uint8_t> &Out) {
  SmallVector<uint8_t, 0> CodeBytes, FeatureBytes;
  encodeProgram(Model, Tokens, CodeBytes);
  Program Code;
  if (Error E = Code.decode(ByteReader(CodeBytes)))
    return inContext("a 'tokens' line is no instruction", std::move(E));
  inferSignatures(Code, Listed.Sigs);

  SmallVector<Part, 8> Parts;
  std::array<SmallVector<uint8_t, 0>, NumSignatureKinds> SignatureBytes;
  for (auto [Kind, Bytes] : zip(SignatureKinds, SignatureBytes)) {
    Signature &Sig = Listed.Sigs[Kind];
    Sig.Layout = getUsualLayout(Code, Kind);
    if (Sig.Present)
      Parts.push_back(writeSignature(Sig, Kind, Bytes));
  }
  Parts.push_back({Listed.CodePartName.empty() ? getUsualCodePart(Code)
                                               : Listed.CodePartName,
                   ByteReader(CodeBytes)});
  if (Listed.Features) {
    appendBytes<ulittle64_t>(FeatureBytes, ulittle64_t(Listed.Features));
    Parts.push_back({FeaturesPart, ByteReader(FeatureBytes)});
  }
  writeContainer(Parts, Out);
  return Error::success();
}

Error dxbc::assemble(StringRef Text, SmallVectorImpl<uint8_t> &Out) {
  AsmLexer Lex(Text);
  const std::optional<Version> Model = findProfile(Lex);
  if (!Model) {
    Lex.failExpecting("a profile from 4.0 to 5.1, such as 'ps_5_0'");
    return Lex.takeError();
  }
  Lex.word();
  Lex.expectEndOfLine();

  TokenBuffer Tokens;
  ListedParts Listed = parseComments(Lex, Model->Kind);
  parseCode(Lex, *Model, Tokens);
  if (Lex.failed())
    return Lex.takeError();
  return writeParts(*Model, Tokens, Listed, Out);
}
