//===- InstructionParser.cpp - Assembles one instruction ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assembles one instruction.
///
//===----------------------------------------------------------------------===//

#include "InstructionText.h"
#include "Spellings.h"
#include "shaderopt/Support/AsmLexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace {

/// Gathers the parts of one instruction, since text has them in another order
/// than tokens do.
class InstructionParser {
public:
  InstructionParser(AsmLexer &Lex, Version Model) : Lex(Lex), Model(Model) {}

  void parse(TokenBuffer &Out);

private:
  bool applySuffix(StringRef Text);
  void parseSuffixes(StringRef Text);
  void parseMnemonic();
  void parsePrecise();
  uint32_t parseReturnTypes(Field First);
  void parseTexelOffsets();
  void parseResourceHints();
  void parseModifiers();
  void parseOperands();
  void parseBinding();
  void parseGlobalFlags();
  void parseList(RegisterType Type, uint32_t Limit);
  void parseConstants();
  std::string parseString();
  void parseMessage();
  void parseKeyword(const Keywords &Field);
  void parseField(char Letter);
  void parseSyntax();
  void emit(TokenBuffer &Out);

  AsmLexer &Lex;
  Version Model;
  AsmLexer::Location Start = nullptr;
  const InstructionInfo *Info = nullptr;
  uint32_t Token = 0;
  /// The bits of `Token` that a suffix has set or cleared.
  uint32_t Decided = 0;
  bool HasOffsets = false, HasHints = false;
  TokenBuffer Extensions, Operands, Words;
};

} // namespace

bool InstructionParser::applySuffix(StringRef Text) {
  const auto Set = [&](Field Bits, uint32_t Value) {
    const bool IsNew = !(Decided & Bits.mask());
    Decided |= Bits.mask();
    Token |= Bits.make(Value);
    return IsNew;
  };
  for (const Suffix &S : getSuffixes())
    if (Info->takes(S.Set) && S.Text.equals_insensitive(Text))
      return Set(S.Bits, S.Value);
  if (Info->takes(SuffixSet::Texture))
    if (std::optional<uint32_t> Dim = findName(getDimensionNames(), Text))
      return Set(field::Dimension, *Dim);
  if (!Info->Operands.contains(to_underlying(OperandKind::View)))
    return false;
  if (Text.equals_insensitive("aoffimmi"))
    return !std::exchange(HasOffsets, true);
  return Text.equals_insensitive("indexable") && !std::exchange(HasHints, true);
}

/// \p Text is empty or starts with `_`.
void InstructionParser::parseSuffixes(StringRef Text) {
  if (Text.consume_front("_"))
    for (const StringRef Part : split(Text, '_'))
      if (!applySuffix(Part))
        return Lex.failAt(Part.data() ? Part.data() : Start,
                          "'{0}' cannot take the suffix '_{1}'", Info->Mnemonic,
                          Part);
}

void InstructionParser::parseMnemonic() {
  constexpr size_t MaxLength = 64;
  if (Lex.peekWord().empty())
    return Lex.failExpecting("an instruction");
  const StringRef Word = Lex.word();
  StringRef Stem = Word.take_front(MaxLength);
  while (!(Info = findInstruction(Stem)) && Stem.contains('_'))
    Stem = Stem.rsplit('_').first;
  if (!Info)
    return Lex.failAt(Start, "unknown instruction '{0}'",
                      Word.take_front(MaxLength));
  if (Word.size() > MaxLength)
    return Lex.failAt(Start, "'{0}' has too many suffixes", Info->Mnemonic);
  parseSuffixes(Word.drop_front(Stem.size()));
  if (Info->takes(SuffixSet::Test) && !(Decided & field::NonZero.mask()))
    Lex.failAt(Start, "'{0}' needs the suffix '_z' or '_nz'", Info->Mnemonic);
  if (Info->takes(SuffixSet::Texture) && !field::Dimension.get(Token))
    Lex.failAt(Start, "'{0}' needs a suffix such as '_texture2d'",
               Info->Mnemonic);
}

void InstructionParser::parsePrecise() {
  if (!Info->Syntax.empty() || !Lex.consume('['))
    return;
  Lex.expectWord("precise");
  std::optional<uint8_t> Mask = AllComponents;
  if (Lex.consume('(')) {
    Mask = parseMask(Lex.peekWord());
    if (!Mask)
      Lex.failExpecting("a mask");
    Lex.word();
    Lex.expect(')');
  }
  Lex.expect(']');
  Token |= field::Precise.make(Mask.value_or(0));
}

uint32_t InstructionParser::parseReturnTypes(Field First) {
  uint32_t Types = 0;
  for (unsigned C = 0; C != NumComponents; ++C) {
    Lex.expect(C ? ',' : '(');
    Types |= First[C].make(
        parseName(Lex, getReturnTypeNames(), First.max(), "a return type"));
  }
  Lex.expect(')');
  return Types;
}

void InstructionParser::parseTexelOffsets() {
  uint32_t Offsets =
      field::ExtensionKind.make(InstructionExtension::TexelOffsets);
  constexpr unsigned Width = field::TexelOffset.Width;
  for (unsigned Axis = 0; Axis != NumTexelOffsets; ++Axis) {
    Lex.expect(Axis ? ',' : '(');
    Offsets |= field::TexelOffset[Axis].make(
        Lex.integer(minIntN(Width), maxIntN(Width)));
  }
  Lex.expect(')');
  Extensions.push_back(Offsets);
}

void InstructionParser::parseResourceHints() {
  Lex.expect('(');
  uint32_t Hint =
      field::ExtensionKind.make(InstructionExtension::Dimension) |
      field::HintDimension.make(parseName(
          Lex, getDimensionNames(), field::HintDimension.max(), "a dimension"));
  if (Lex.consume(',')) {
    Lex.expectWord("stride");
    Lex.expect('=');
    Hint |=
        field::HintStride.make(Lex.unsignedInteger(field::HintStride.max()));
  }
  Lex.expect(')');
  Extensions.push_back(Hint);
  if (Lex.peek() == '(')
    Extensions.push_back(
        field::ExtensionKind.make(InstructionExtension::ReturnTypes) |
        parseReturnTypes(field::HintReturnType));
}

/// Parses what lies between the mnemonic and the operands.
void InstructionParser::parseModifiers() {
  if (Info->Op == Opcode::DclResource &&
      isMultisampled(field::Dimension.get<ViewDimension>(Token))) {
    const AsmLexer::Location Open = Lex.location();
    if (Lex.consume('(') && isDigit(Lex.peek())) {
      Token |= field::SampleCount.make(
          Lex.unsignedInteger(field::SampleCount.max()));
      Lex.expect(')');
    } else {
      Lex.seek(Open);
    }
  }
  parsePrecise();
  if (HasOffsets)
    parseTexelOffsets();
  if (HasHints)
    parseResourceHints();
  if (Lex.peek() == '_')
    parseSuffixes(Lex.word());
  parsePrecise();
}

void InstructionParser::parseOperands() {
  const unsigned Count = Info->Operands.size();
  for (unsigned N = 0; N != Count; ++N) {
    if (Lex.atEndOfLine())
      return Lex.failAt(Lex.location(), "'{0}' takes {1} operands, not {2}",
                        Info->Mnemonic, Count, N);
    if (N)
      Lex.expect(',');
    parseOperand(Lex, Model, {Info->kind(N), N < Info->NumResults}, Operands);
  }
  if (Lex.peek() == ',')
    Lex.failAt(Lex.location(), "'{0}' takes only {1} operands", Info->Mnemonic,
               Count);
}

void InstructionParser::parseBinding() {
  if (!Model.hasRanges())
    return parseOperand(Lex, Model, {OperandKind::Declared}, Operands);
  parseRange(Lex, Operands);
  if (Info->Op != Opcode::DclConstantBuffer)
    return;
  Lex.expect('[');
  Words.push_back(Lex.unsignedInteger());
  Lex.expect(']');
}

void InstructionParser::parseGlobalFlags() {
  if (Lex.atEndOfLine())
    return;
  do {
    const uint32_t Bit = parseName(Lex, getGlobalFlagNames(),
                                   field::GlobalFlags.Width - 1, "a flag");
    Token |= field::GlobalFlags.make(1u << Bit);
  } while (Lex.consume('|'));
}

/// The number of entries goes into the last word before them.
void InstructionParser::parseList(RegisterType Type, uint32_t Limit) {
  const StringRef Prefix = getInfo(Type).Spelling;
  if (Lex.peek() == '}')
    return;
  do {
    if (!Lex.consumePrefix(Prefix))
      Lex.failExpecting("'" + Prefix + "' and a number");
    Words.push_back(Lex.unsignedInteger());
  } while (Lex.consume(','));
  const size_t Count = Words.size() - Info->NumWords;
  if (Count > Limit)
    Lex.failAt(Start, pastLimit("this list has more than {0} entries"), Limit);
  Words[Info->NumWords - 1] |= Count;
}

/// The rows may be spread over lines in any way.
void InstructionParser::parseConstants() {
  const auto Consume = [&](char C) {
    return Lex.nextStatement() && Lex.consume(C);
  };
  Token |= field::DataClass.make(DataClass::ImmediateConstants);
  while (Consume('{')) {
    for (unsigned C = 0; C != NumComponents; ++C) {
      Lex.nextStatement();
      Words.push_back(parseImmediateWord(Lex, OperandKind::Any));
      Lex.nextStatement();
      Lex.expect(C + 1 == NumComponents ? '}' : ',');
    }
    if (!Consume(','))
      return;
  }
}

/// Reads what `printEscapedString` writes.
std::string InstructionParser::parseString() {
  const AsmLexer::Location Open = Lex.location();
  Lex.expect('"');
  if (Lex.failed())
    return {};
  StringRef Rest(Open + 1, Lex.text().end() - (Open + 1));
  std::string Text;
  while (!Rest.empty() && Rest.front() != '"' && Rest.front() != '\n') {
    uint8_t Byte = Rest.front();
    Rest = Rest.drop_front();
    if (Byte == '\\' && !Rest.consume_front("\\") && Rest.size() >= 2 &&
        tryGetHexFromNibbles(Rest[0], Rest[1], Byte))
      Rest = Rest.drop_front(2);
    Text.push_back(static_cast<char>(Byte));
  }
  Lex.seek(Rest.data());
  Lex.expect('"');
  return Text;
}

void InstructionParser::parseMessage() {
  std::string Text = parseString();
  Token |= field::DataClass.make(DataClass::Message);
  Words.resize(NumMessageWords);
  Words[MessageID] =
      Info->Op == Opcode::Printf ? PrintfMessageID : ErrorfMessageID;
  Words[MessageFormat] = PrintfMessageFormat;
  Words[MessageLength] = Text.size();
  for (; Lex.consume(','); ++Words[MessageOperandCount])
    parseOperand(Lex, Model, {OperandKind::Any}, Words);
  Words[MessageOperandWords] = Words.size() - NumMessageWords;
  Text.resize(alignTo(Text.size() + 1, sizeof(uint32_t)));
  for (size_t N = 0; N != Text.size(); N += sizeof(uint32_t))
    Words.push_back(support::endian::read32le(&Text[N]));
}

void InstructionParser::parseKeyword(const Keywords &Field) {
  // Older versions of fxc leave out the mode, which is the only one possible.
  if (Info->Op == Opcode::DclInputPSSGV && !Field.InWord &&
      !findName(Field.Names, Lex.peekWord())) {
    Token |= Field.Bits.make(ConstantInterpolation);
    return;
  }
  (Field.InWord ? Words.front() : Token) |= Field.Bits.make(
      parseName(Lex, Field.Names, Field.Bits.max(), Field.What));
}

void InstructionParser::parseField(char Letter) {
  switch (static_cast<FieldKind>(Letter)) {
  case FieldKind::Operand:
    return parseOperand(Lex, Model, {OperandKind::Declared}, Operands);
  case FieldKind::Binding:
    return parseBinding();
  case FieldKind::ReturnTypes:
    Words.front() = parseReturnTypes(field::ReturnType);
    return;
  case FieldKind::GlobalFlags:
    return parseGlobalFlags();
  case FieldKind::Float:
    Words.front() = Lex.floatBits();
    return;
  case FieldKind::InterfaceCount:
    Words.back() = field::InterfaceCount.make(
        Lex.unsignedInteger(field::InterfaceCount.max()));
    return;
  case FieldKind::Bodies:
    return parseList(RegisterType::FunctionBody, UINT32_MAX);
  case FieldKind::Tables:
    return parseList(RegisterType::FunctionTable, field::TableCount.max());
  case FieldKind::Constants:
    return parseConstants();
  case FieldKind::Message:
    return parseMessage();
  case FieldKind::Tokens:
    do
      Words.push_back(Lex.unsignedInteger());
    while (Lex.consume(','));
    return;
  }
  if (const Keywords *Field = findKeywords(Letter))
    parseKeyword(*Field);
  else
    Words[Letter - '0'] = Lex.unsignedInteger();
}

void InstructionParser::parseSyntax() {
  const StringRef Syntax = Info->Syntax;
  Words.resize(Info->NumWords);
  // The brace that opens the constants may stand on a line of its own.
  if (Info->Op == Opcode::DclImmediateConstants)
    Lex.nextStatement();
  for (size_t N = 0; N != Syntax.size(); ++N) {
    if (Syntax[N] == '$')
      parseField(Syntax[++N]);
    else if (Syntax[N] != ' ' && !Lex.consumePrefix(Syntax.substr(N, 1)))
      Lex.expect(Syntax[N]);
  }
  if (!Info->IsBinding || !Model.hasRanges())
    return;
  Words.push_back(0);
  if (Lex.consume(',')) {
    Lex.expectWord("space");
    Lex.expect('=');
    Words.back() = Lex.unsignedInteger();
  }
}

void InstructionParser::emit(TokenBuffer &Out) {
  if (Info->Op == Opcode::Tokens)
    return Out.append(Words);
  const uint32_t Length =
      1 + Extensions.size() + Operands.size() + Words.size();
  if (Info->Op == DataOpcode || Info->Op >= Opcode::Printf) {
    Out.append({Token | field::Opcode.make(DataOpcode), Length + 1});
  } else if (Length <= field::Length.max()) {
    Out.push_back(Token | field::Opcode.make(Info->Op) |
                  field::Length.make(Length));
  } else if (Operands.empty()) {
    Out.append({Token | field::Opcode.make(Info->Op) | field::Extended.mask(),
                Length + 1});
  } else {
    return Lex.failAt(Start, "this instruction is too long to encode");
  }
  for (const uint32_t Extension : Extensions) {
    Out.back() |= field::Extended.mask();
    Out.push_back(Extension);
  }
  const bool WordsFirst = Info->Op == Opcode::FCall;
  Out.append(WordsFirst ? Words : Operands);
  Out.append(WordsFirst ? Operands : Words);
}

void InstructionParser::parse(TokenBuffer &Out) {
  Start = Lex.location();
  parseMnemonic();
  if (Lex.failed())
    return;
  parseModifiers();
  if (Info->Syntax.empty())
    parseOperands();
  else
    parseSyntax();
  Lex.consume(';');
  Lex.expectEndOfLine();
  emit(Out);
}

/// The text of the one instruction in \p Tokens; empty if they are not one.
static std::string spell(ArrayRef<uint32_t> Tokens, Version Model) {
  SmallVector<uint8_t, 0> Bytes;
  encodeProgram(Model, Tokens, Bytes);
  Program Code;
  std::string Text;
  raw_string_ostream OS(Text);
  if (!errorToBool(Code.decode(ByteReader(Bytes))) &&
      Code.instructions().size() == 1)
    printInstruction(OS, Code.instructions().front(), Model);
  return Text;
}

void dxbc::parseInstruction(AsmLexer &Lex, Version Model, TokenBuffer &Out) {
  const AsmLexer::Location Start = Lex.location();
  TokenBuffer Tokens;
  InstructionParser(Lex, Model).parse(Tokens);
  const StringRef Line(Start, Lex.location() - Start);
  if (StringRef List = Line.split(EncodingComment).second; !List.empty()) {
    TokenBuffer Exact;
    for (const StringRef Number : split(List, ','))
      if (Number.trim().getAsInteger(0, Exact.emplace_back()))
        break;
    const std::string Meaning = spell(Tokens, Model);
    if (!Meaning.empty() && Meaning == spell(Exact, Model))
      Tokens = Exact;
  }
  Out.append(Tokens);
}

void dxbc::encodeProgram(Version Model, ArrayRef<uint32_t> Tokens,
                         SmallVectorImpl<uint8_t> &Out) {
  appendU32(Out, field::ProgramKind.make(Model.Kind) |
                     field::MajorVersion.make(Model.Major) |
                     field::MinorVersion.make(Model.Minor));
  appendU32(Out, NumHeaderWords + Tokens.size());
  for (const uint32_t Token : Tokens)
    appendU32(Out, Token);
}
