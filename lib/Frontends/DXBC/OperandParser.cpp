//===- OperandParser.cpp - Assembles one operand --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assembles one operand.
///
//===----------------------------------------------------------------------===//

#include "InstructionText.h"
#include "Spellings.h"
#include "shaderopt/Support/AsmLexer.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

static std::optional<unsigned> parseComponent(char Letter) {
  for (const StringRef Letters : {ComponentLetters, StringRef("rgba")})
    if (const size_t C = Letters.find(toLower(Letter)); C != StringRef::npos)
      return C;
  return std::nullopt;
}

std::optional<uint8_t> dxbc::parseMask(StringRef Letters) {
  unsigned Mask = 0;
  for (const char Letter : Letters) {
    const std::optional<unsigned> C = parseComponent(Letter);
    if (!C || Mask >> *C)
      return std::nullopt;
    Mask |= 1 << *C;
  }
  return Mask;
}

uint32_t dxbc::parseName(AsmLexer &Lex, ArrayRef<StringRef> Names, uint32_t Max,
                         const char *What) {
  if (isDigit(Lex.peek()))
    return Lex.unsignedInteger(Max);
  const AsmLexer::Location Start = Lex.location();
  AsmLexer::Location End = Start;
  uint32_t Found = 0;
  for (auto [Value, Name] : enumerate(Names)) {
    Lex.seek(Start);
    const auto Consume = [&](StringRef Word) { return Lex.consumeWord(Word); };
    if (!Name.empty() && all_of(split(Name, ' '), Consume) &&
        Lex.location() > End) {
      End = Lex.location();
      Found = Value;
    }
  }
  Lex.seek(End);
  if (End == Start)
    Lex.failExpecting(What);
  return Found;
}

uint32_t dxbc::parseImmediateWord(AsmLexer &Lex, OperandKind Kind) {
  const AsmLexer::Location Start = Lex.location();
  const StringRef Magnitude = Lex.numberText().ltrim("+-");
  Lex.seek(Start);
  const bool IsWhole =
      !Magnitude.empty() &&
      (all_of(Magnitude, isDigit) || Magnitude.starts_with_insensitive("0x"));
  if (IsWhole && Kind != OperandKind::Float)
    return Lex.integer(INT32_MIN, UINT32_MAX);
  return Lex.floatBits();
}

static uint32_t makeSwizzle(ArrayRef<unsigned> Components) {
  uint32_t Token = field::ComponentCount.make(ComponentCount::Four) |
                   field::Selection.make(Selection::Swizzle);
  // A short swizzle repeats its last component.
  for (size_t Place = 0; Place != NumComponents; ++Place)
    Token |= field::Swizzle[Place].make(
        Components[std::min(Place, Components.size() - 1)]);
  return Token;
}

static uint32_t makeMask(unsigned Mask) {
  return field::ComponentCount.make(ComponentCount::Four) |
         field::WriteMask.make(Mask);
}

/// Parses a register's name, and any number that joins it.
static RegisterType parseRegisterName(AsmLexer &Lex,
                                      std::optional<uint32_t> &Number) {
  const AsmLexer::Location Start = Lex.location();
  const StringRef Word = Lex.word();
  const StringRef Name = Word.take_until(isDigit);
  const bool IsImmediate = Name == Word && Lex.peek() == '(';
  const bool BadNumber =
      Name != Word &&
      Word.drop_front(Name.size()).getAsInteger(10, Number.emplace());
  for (auto [Row, Info] : enumerate(getRegisterTable())) {
    const Operand Op = {static_cast<RegisterType>(Row)};
    if (!BadNumber && Op.isImmediate() == IsImmediate &&
        Info.Spelling.equals_insensitive(Name))
      return Op.Type;
  }
  Lex.seek(Start);
  Lex.failExpecting("a register or an immediate such as l(1.0)");
  return RegisterType::Null;
}

namespace {

class OperandParser {
public:
  OperandParser(AsmLexer &Lex, Version Model, OperandRole Role,
                unsigned Depth = 0)
      : Lex(Lex), Model(Model), Role(Role), Depth(Depth) {}

  void parse(TokenBuffer &Out);

private:
  void parseDouble();
  void parseImmediate();
  void parseIndex();
  void parseIndices(std::optional<uint32_t> Number);
  uint32_t makeBareComponents() const;
  uint32_t parseComponents();
  void parseAnnotations();

  bool isMasked() const {
    return Role.IsResult || Role.Kind == OperandKind::Store ||
           Role.Kind == OperandKind::Declared;
  }

  AsmLexer &Lex;
  Version Model;
  OperandRole Role;
  unsigned Depth;
  RegisterType Type = RegisterType::Null;
  uint32_t Token = 0, Modifiers = 0;
  unsigned NumIndices = 0;
  /// The tokens of the indices, or the words of an immediate.
  TokenBuffer Tail;
};

} // namespace

void OperandParser::parseDouble() {
  const AsmLexer::Location Start = Lex.location();
  StringRef Text = Lex.numberText();
  Text.consume_back_insensitive("l");
  const std::optional<uint64_t> Bits = shaderopt::parseDouble(Text);
  if (!Bits)
    return Lex.failAt(Start, "expected a number");
  Tail.append({Lo_32(*Bits), Hi_32(*Bits)});
}

void OperandParser::parseImmediate() {
  const AsmLexer::Location Start = Lex.location();
  const bool IsDouble = Type == RegisterType::Immediate64;
  Lex.expect('(');
  do {
    if (IsDouble)
      parseDouble();
    else
      Tail.push_back(parseImmediateWord(Lex, Role.Kind));
  } while (Lex.consume(','));
  Lex.expect(')');
  const bool IsVector = Tail.size() == NumComponents;
  if (!IsVector && Tail.size() != (IsDouble ? 2 : 1))
    Lex.failAt(Start, "an immediate has one value or {0}",
               IsDouble ? "two" : "four");
  Token |= field::ComponentCount.make(IsVector ? ComponentCount::Four
                                               : ComponentCount::One);
}

/// Parses a sum of at most one register and any constants.
void OperandParser::parseIndex() {
  uint32_t Constant = 0;
  TokenBuffer Relative;
  bool Subtract = false;
  do {
    if (Subtract || !Relative.empty() || isDigit(Lex.peek())) {
      const uint32_t Term = Lex.integer(INT32_MIN, UINT32_MAX);
      Constant += Subtract ? 0 - Term : Term;
    } else if (Depth == MaxIndexDepth) {
      Lex.failAt(Lex.location(), pastLimit("indices nest more than {0} deep"),
                 Depth);
    } else {
      OperandParser(Lex, Model, {OperandKind::Signed}, Depth + 1)
          .parse(Relative);
    }
    Subtract = Lex.consume('-');
  } while (Subtract || Lex.consume('+'));

  IndexForm Form = IndexForm::Immediate;
  if (!Relative.empty())
    Form = Constant ? IndexForm::ImmediateAndRelative : IndexForm::Relative;
  Token |= field::IndexForm[NumIndices++].make(Form);
  if (Form != IndexForm::Relative)
    Tail.push_back(Constant);
  Tail.append(Relative);
}

void OperandParser::parseIndices(std::optional<uint32_t> Number) {
  if (Number) {
    Tail.push_back(*Number);
    ++NumIndices;
  }
  // The last brackets of `fcall fp0[1][2]` are not the operand's.
  const unsigned Limit =
      Type == RegisterType::Interface ? getInfo(Type).NumIndices : MaxIndices;
  while (NumIndices != Limit && Lex.consume('[')) {
    parseIndex();
    Lex.expect(']');
  }
}

uint32_t OperandParser::makeBareComponents() const {
  if (Role.Kind == OperandKind::Atomic)
    return field::ComponentCount.make(ComponentCount::Zero);
  const RegisterInfo &Info = getInfo(Type);
  const ComponentCount Count =
      Role.Kind == OperandKind::Declared ? Info.Declared : Info.Used;
  if (Count != ComponentCount::Four)
    return field::ComponentCount.make(Count);
  if (isMasked() && Type != RegisterType::ConstantBuffer)
    return makeMask(AllComponents);
  return makeSwizzle({0, 1, 2, 3});
}

uint32_t OperandParser::parseComponents() {
  if (!Lex.consume('.'))
    return makeBareComponents();
  const AsmLexer::Location Start = Lex.location();
  const StringRef Letters = Lex.word();
  if (isMasked() || Role.Kind == OperandKind::Atomic) {
    const unsigned Mask = parseMask(Letters).value_or(0);
    if (!Mask)
      Lex.failAt(Start, "a mask names some of x, y, z and w, in that order");
    return makeMask(Mask);
  }
  SmallVector<unsigned, NumComponents> Components;
  for (const char Letter : Letters.take_front(NumComponents))
    if (const std::optional<unsigned> C = parseComponent(Letter))
      Components.push_back(*C);
  if (Components.empty() || Components.size() != Letters.size()) {
    Lex.failAt(Start, "a swizzle has up to four of x, y, z and w");
    return 0;
  }
  if (Components.size() > 1)
    return makeSwizzle(Components);
  return field::ComponentCount.make(ComponentCount::Four) |
         field::Selection.make(Selection::Single) |
         field::Swizzle.make(Components.front());
}

void OperandParser::parseAnnotations() {
  const auto ParsePrecision = [&] {
    return parseName(Lex, getPrecisionNames(), field::Precision.max(),
                     "a precision or 'nonuniform'");
  };
  while (Lex.consume('{')) {
    if (Lex.consumeWord("nonuniform"))
      Modifiers |= field::NonUniform.mask();
    else
      Modifiers |= field::Precision.make(ParsePrecision());
    // fxc adds the instruction's precision, which no token holds.
    if (Lex.consumeWord("as"))
      ParsePrecision();
    Lex.expect('}');
  }
}

void OperandParser::parse(TokenBuffer &Out) {
  const AsmLexer::Location Start = Lex.location();
  Modifiers |= field::Negate.make(Lex.consume('-'));
  Modifiers |= field::Absolute.make(Lex.consume('|'));
  if (Modifiers && isMasked())
    Lex.failAt(Start, "only a source can have a modifier");

  std::optional<uint32_t> Number;
  Type = parseRegisterName(Lex, Number);
  if (!Role.accepts(Type))
    Lex.failAt(Start, "an operand of type '{0}' cannot {1}",
               getInfo(Type).Spelling,
               Role.IsResult ? "be written" : "stand here");
  if (Operand{Type}.isImmediate()) {
    parseImmediate();
  } else {
    parseIndices(Number);
    Token |= parseComponents();
  }
  if (Role.Kind != OperandKind::Declared &&
      !hasValidIndexCount(Type, NumIndices, Model.hasRanges()))
    Lex.failAt(Start, "'{0}' has the wrong number of indices",
               getInfo(Type).Spelling);
  parseAnnotations();
  if (field::Absolute.get(Modifiers))
    Lex.expect('|');
  parseAnnotations();

  Out.push_back(Token | field::RegisterType.make(Type) |
                field::IndexCount.make(NumIndices) |
                field::Extended.make(Modifiers != 0));
  if (Modifiers)
    Out.push_back(Modifiers | field::ExtensionKind.make(OperandModifiers));
  Out.append(Tail);
}

void dxbc::parseOperand(AsmLexer &Lex, Version Model, OperandRole Role,
                        TokenBuffer &Out) {
  OperandParser(Lex, Model, Role).parse(Out);
}

void dxbc::parseRange(AsmLexer &Lex, TokenBuffer &Out) {
  std::optional<uint32_t> ID;
  const RegisterType Type = parseRegisterName(Lex, ID);
  if (!ID)
    Lex.failExpecting("the number of the range");
  Out.push_back(makeSwizzle({0, 1, 2, 3}) | field::RegisterType.make(Type) |
                field::IndexCount.make(MaxIndices));
  Out.push_back(ID.value_or(0));
  Lex.expect('[');
  Out.push_back(Lex.unsignedInteger());
  Lex.expect(':');
  Out.push_back(Lex.consume('*') ? UnboundedRange : Lex.unsignedInteger());
  Lex.expect(']');
}
