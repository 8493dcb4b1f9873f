//===- Assembler.cpp - Assembles SPIR-V's text ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits the text into tokens, and reads each instruction's operands as the
/// grammar lists them. As in `spirv-as`, line ends are only white space: an
/// instruction ends where the next one starts.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Assembler.h"
#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// Takes the next token off \p Text. A string keeps its quotes.
static StringRef takeToken(StringRef &Text) {
  // Text that was pasted from a web page has no-break spaces.
  for (Text = Text.ltrim();
       Text.starts_with(";") || Text.consume_front("\xC2\xA0");
       Text = Text.ltrim())
    if (Text.starts_with(";"))
      Text = Text.split('\n').second;
  size_t Size = Text.empty() ? 0 : 1;
  if (Text.starts_with("\"")) {
    while (Size < Text.size() && Text[Size] != '"')
      Size += Text[Size] == '\\' ? 2 : 1;
    ++Size;
  } else if (!Text.starts_with("=")) {
    Size = Text.find_first_of(" \t\r\n\v\f;=\"\xC2", Size);
  }
  const StringRef Token = Text.take_front(Size);
  Text = Text.substr(Token.size());
  return Token;
}

static bool isOpcode(StringRef Token) {
  return Token.size() > 2 && Token.starts_with("Op") && isUpper(Token[2]);
}

/// Whether \p Text starts with an opcode, or with a result and `=`.
static bool startsInstruction(StringRef Text) {
  const StringRef Token = takeToken(Text);
  return isOpcode(Token) || (Token.starts_with("%") && takeToken(Text) == "=");
}

bool spirv::isAssembly(StringRef Text) {
  StringRef Token = takeToken(Text);
  if (Token.starts_with("%") && takeToken(Text) == "=")
    Token = takeToken(Text);
  return isOpcode(Token);
}

/// Reads the forms of an infinity or a NaN, whose exponent is one too large.
static std::optional<uint64_t> parseNonFinite(StringRef Token,
                                              const fltSemantics &Format) {
  const bool IsNegative = Token.consume_front("-");
  auto [Digits, Exponent] = Token.split("p+");
  if (Exponent != itostr(APFloat::semanticsMaxExponent(Format) + 1) ||
      !Digits.consume_front("0x1"))
    return std::nullopt;
  uint64_t Fraction = 0;
  if (!Digits.empty() && (!Digits.consume_front(".") || Digits.size() > 16 ||
                          Digits.getAsInteger(16, Fraction)))
    return std::nullopt;
  if (Fraction)
    Fraction = Fraction << (64 - 4 * Digits.size()) >>
               (65 - APFloat::semanticsPrecision(Format));
  return APFloat::getInf(Format, IsNegative).bitcastToAPInt().getZExtValue() |
         Fraction;
}

static std::optional<uint64_t> parseReal(StringRef Token,
                                         const fltSemantics &Format) {
  if (const std::optional<uint64_t> Bits = parseNonFinite(Token, Format))
    return Bits;
  APFloat Number(Format);
  if (!expectedToOptional(
          Number.convertFromString(Token, APFloat::rmNearestTiesToEven)) ||
      !Number.isFinite())
    return std::nullopt;
  return Number.bitcastToAPInt().getZExtValue();
}

namespace {
/// The type of a literal number.
struct NumberType {
  unsigned Width = 32;
  bool IsSigned = false;
  /// Null for an integer.
  const fltSemantics *Format = nullptr;
};

class Assembler {
public:
  Assembler(StringRef Text, bool KeepNumbers)
      : Text(Text), Rest(Text), KeepNumbers(KeepNumbers) {}

  Expected<std::vector<uint32_t>> run(InstructionStarts *Starts);

private:
  /// Fails at the last token, and skips the rest of the text.
  template <typename... Ts> void fail(ErrorFormat Format, Ts &&...Args) {
    Failure.keep(
        at(Token.data(), makeError(Format, std::forward<Ts>(Args)...)));
    Rest = Rest.substr(Rest.size());
  }
  Error at(const char *Place, Error Cause) const;
  StringRef next() { return Token = takeToken(Rest); }
  bool atEnd() const {
    StringRef Ahead = Rest;
    return takeToken(Ahead).empty() || startsInstruction(Rest);
  }

  uint32_t readVersion();
  uint32_t getId();
  const GrammarEntry *find(ArrayRef<GrammarEntry> Entries, StringRef Name,
                           StringRef What);
  void readInstruction();
  void readOperands(ArrayRef<OperandInfo> Operands);
  void readOperand(OperandKind Kind);
  void readNumber(NumberType Type);
  void readNumberOfType(uint32_t Type);
  void readString();
  void readMask(OperandKind Kind);
  void readExtendedInstruction();
  void noteDeclaration(Op Opcode);

  const StringRef Text;
  StringRef Rest, Token;
  const bool KeepNumbers;
  FirstError Failure;

  SmallVector<uint32_t, 0> Words;
  /// The first word of the instruction that is being read.
  size_t Start = 0;
  uint32_t Bound = 1;
  StringMap<uint32_t> Ids;
  /// The names of each list of entries that has been searched.
  DenseMap<const GrammarEntry *, StringMap<const GrammarEntry *>> Names;
  DenseMap<uint32_t, NumberType> NumberTypes;
  DenseMap<uint32_t, uint32_t> TypeOfValue;
  DenseMap<uint32_t, ArrayRef<GrammarEntry>> Sets;
};
} // namespace

Error Assembler::at(const char *Place, Error Cause) const {
  const StringRef Before = Text.take_front(Place - Text.data());
  return atLine(Before.count('\n') + 1, Before.size() - Before.rfind('\n'),
                std::move(Cause));
}

uint32_t Assembler::readVersion() {
  StringRef Ahead = Text;
  const StringRef Comments =
      Text.take_front(takeToken(Ahead).data() - Text.data());
  for (StringRef Line : split(Comments, '\n')) {
    Line = Line.trim("; \t\r\xC2\xA0");
    VersionTuple Version;
    if (Line.consume_front("Version:") &&
        !Version.tryParse(Line.ltrim(" \t\xC2\xA0")))
      return makeVersion(Version.getMajor(), Version.getMinor().value_or(0));
  }
  return makeVersion(1, 6);
}

/// The id that the last token names.
uint32_t Assembler::getId() {
  uint32_t Id = 0;
  if (Token.size() < 2 || Token[0] != '%')
    fail("expected an id such as %name, found '{0}'", Token);
  else if (!KeepNumbers)
    Id = Ids.try_emplace(Token, Bound).first->second;
  else if (!to_integer(Token.drop_front(), Id, 10))
    fail("expected an id that is a number, found '{0}'", Token);
  if (Id >= MaxIdBound) {
    fail(pastLimit("the module has more than {0} ids"), MaxIdBound);
    return 0;
  }
  Bound = std::max(Bound, Id + 1);
  return Id;
}

const GrammarEntry *Assembler::find(ArrayRef<GrammarEntry> Entries,
                                    StringRef Name, StringRef What) {
  StringMap<const GrammarEntry *> &ByName = Names[Entries.data()];
  if (ByName.empty()) {
    for (const GrammarEntry &Entry : Entries) {
      ByName[Entry.name()] = &Entry;
      for (const StringRef Alias : split(Entry.aliases(), ' '))
        ByName[Alias] = &Entry;
    }
  }
  const GrammarEntry *Found = Name.empty() ? nullptr : ByName.lookup(Name);
  if (!Found)
    fail("unknown {0} '{1}'", What, Name);
  return Found;
}

void Assembler::readNumber(NumberType Type) {
  std::optional<uint64_t> Bits;
  int64_t Signed = 0;
  uint64_t Unsigned = 0;
  if (Type.Format)
    Bits = parseReal(Token, *Type.Format);
  else if (Type.IsSigned && !Token.getAsInteger(0, Signed) &&
           isIntN(Type.Width, Signed))
    Bits = Signed;
  // Hexadecimal digits give the bits of a signed number too.
  else if ((!Type.IsSigned || Token.starts_with_insensitive("0x")) &&
           !Token.getAsInteger(0, Unsigned) && isUIntN(Type.Width, Unsigned))
    Bits = Type.IsSigned ? SignExtend64(Unsigned, Type.Width) : Unsigned;
  if (!Bits)
    return fail("expected {0} of {1} bits, found '{2}'",
                Type.Format     ? "a float"
                : Type.IsSigned ? "an integer"
                                : "an unsigned integer",
                Type.Width, Token);
  Words.push_back(Lo_32(*Bits));
  if (Type.Width > 32)
    Words.push_back(Hi_32(*Bits));
}

void Assembler::readNumberOfType(uint32_t Type) {
  const auto Known =
      Type < MaxIdBound ? NumberTypes.find(Type) : NumberTypes.end();
  if (Known == NumberTypes.end())
    return fail("the type of '{0}' must be an integer or a float that is "
                "declared before it",
                Token);
  readNumber(Known->second);
}

void Assembler::readString() {
  StringRef Quoted = Token;
  std::string Plain;
  for (const bool Opens = Quoted.consume_front("\""); Opens && !Quoted.empty();
       Quoted = Quoted.substr(1)) {
    if (Quoted == "\"")
      return appendString(Words, Plain);
    Quoted.consume_front("\\");
    Plain += Quoted.take_front();
  }
  fail("expected a string between two quotes");
}

void Assembler::readMask(OperandKind Kind) {
  uint32_t Mask = 0;
  for (const StringRef Name : split(Token, '|'))
    if (const GrammarEntry *Bit =
            find(getEnumerants(Kind), Name, operandKindName(Kind)))
      Mask |= Bit->Value;
  Words.push_back(Mask);
  for (; Mask; Mask &= Mask - 1)
    if (const GrammarEntry *Bit = findEnumerant(Kind, Mask & -Mask))
      readOperands(Bit->operands());
}

void Assembler::readExtendedInstruction() {
  const ArrayRef<GrammarEntry> Set = Words.back() < MaxIdBound
                                         ? Sets.lookup(Words.back())
                                         : ArrayRef<GrammarEntry>();
  if (isDigit(Token[0]))
    return readNumber({});
  if (const GrammarEntry *Entry = find(Set, Token, "extended instruction")) {
    Words.push_back(Entry->Value);
    readOperands(Entry->operands());
  }
}

void Assembler::readOperand(OperandKind Kind) {
  if (atEnd())
    return fail("an operand is missing after '{0}': {1}", Token,
                operandKindName(Kind));
  // This gives any operand's word as it is.
  if (next().starts_with("!")) {
    Token = Token.drop_front();
    return readNumber({});
  }
  switch (Kind) {
  case OperandKind::LiteralString:
    return readString();
  case OperandKind::LiteralContextDependentNumber:
    return readNumberOfType(Words[Start + 1]);
  case OperandKind::LiteralExtInstInteger:
    return readExtendedInstruction();
  case OperandKind::LiteralSpecConstantOpInteger:
    if (const GrammarEntry *Entry =
            find(getOpcodes(), ("Op" + Token).str(), "opcode")) {
      if (Op(Entry->Value) == Op::OpSpecConstantOp)
        return fail(
            "SpecConstantOp cannot be the operation of an OpSpecConstantOp");
      Words.push_back(Entry->Value);
      readOperands(Entry->operands());
    }
    return;
  case OperandKind::PairLiteralIntegerIdRef:
    readNumberOfType(Words[Start + 1] < MaxIdBound
                         ? TypeOfValue.lookup(Words[Start + 1])
                         : 0);
    return readOperand(OperandKind::IdRef);
  case OperandKind::PairIdRefLiteralInteger:
  case OperandKind::PairIdRefIdRef:
    Words.push_back(getId());
    return readOperand(Kind == OperandKind::PairIdRefIdRef
                           ? OperandKind::IdRef
                           : OperandKind::LiteralInteger);
  default:
    break;
  }
  switch (operandCategory(Kind)) {
  case OperandCategory::Id:
    return Words.push_back(getId());
  case OperandCategory::BitEnum:
    return readMask(Kind);
  case OperandCategory::ValueEnum:
    if (const GrammarEntry *Entry =
            find(getEnumerants(Kind), Token, operandKindName(Kind))) {
      Words.push_back(Entry->Value);
      readOperands(Entry->operands());
    }
    return;
  default:
    // Older grammars have no enumerator for this kind.
    return readNumber({32, false,
                       operandKindName(Kind) == "LiteralFloat"
                           ? &APFloat::IEEEsingle()
                           : nullptr});
  }
}

void Assembler::readOperands(ArrayRef<OperandInfo> Operands) {
  for (const auto [Kind, Count] : Operands) {
    if (Kind == OperandKind::IdResultType || Kind == OperandKind::IdResult)
      continue;
    if (Count == Quantifier::One || !atEnd())
      readOperand(Kind);
    while (Count == Quantifier::Any && !atEnd())
      readOperand(Kind);
  }
}

/// Remembers what the operands of later instructions depend on.
void Assembler::noteDeclaration(Op Opcode) {
  const ArrayRef<uint32_t> Operands = ArrayRef(Words).drop_front(Start + 1);
  if (Opcode == Op::OpExtInstImport)
    Sets[Operands[0]] = getInstructionSet(decodeString(Operands.drop_front()));
  else if (Opcode == Op::OpTypeInt && Operands[1] && Operands[1] <= 64)
    NumberTypes[Operands[0]] = {Operands[1], Operands[2] != 0};
  else if (Opcode == Op::OpTypeFloat)
    if (const fltSemantics *Format = getFloatFormat(Operands.drop_front()))
      NumberTypes[Operands[0]] = {Operands[1], true, Format};
}

void Assembler::readInstruction() {
  uint32_t Result = 0;
  if (!startsInstruction(Rest))
    return fail("expected an instruction, found '{0}'", next());
  if (next().starts_with("%")) {
    Result = getId();
    next();
    next();
  }
  const GrammarEntry *Entry = find(getOpcodes(), Token, "opcode");
  if (!Entry)
    return;
  const auto Has = [&](OperandKind Kind) {
    return any_of(Entry->operands(),
                  [&](OperandInfo Operand) { return Operand.Kind == Kind; });
  };
  if (Has(OperandKind::IdResult) != (Result != 0))
    return fail(Result ? "{0} has no result"
                       : "{0} needs a result, as in '%name = {0}'",
                Token);

  Start = Words.size();
  Words.push_back(Entry->Value);
  if (Has(OperandKind::IdResultType)) {
    readOperand(OperandKind::IdRef);
    TypeOfValue[Result] = Words.back();
  }
  if (Result)
    Words.push_back(Result);
  readOperands(Entry->operands());
  while (!atEnd() && Rest.ltrim().starts_with("!"))
    readOperand(OperandKind::LiteralInteger);
  if (Words.size() - Start > MaxInstructionWords)
    fail(pastLimit("the instruction is past the limit of {0} words"),
         MaxInstructionWords);
  Words[Start] |= (Words.size() - Start) << spv::WordCountShift;
  if (!Failure)
    noteDeclaration(Op(Entry->Value));
}

Expected<std::vector<uint32_t>> Assembler::run(InstructionStarts *Starts) {
  Words = {spv::MagicNumber, readVersion(), /*Generator=*/0, /*Bound=*/0, 0};
  // Where each instruction starts, among the words and in the text.
  SmallVector<std::pair<size_t, const char *>, 0> Places;
  for (StringRef Ahead = Rest, First; !(First = takeToken(Ahead)).empty();
       Ahead = Rest) {
    Places.emplace_back(Words.size(), First.data());
    if (Starts)
      Starts->push_back(First.data() - Text.data());
    readInstruction();
  }
  if (Failure)
    return Failure.get();
  Words[3] = Bound;
  if (Error E = Binary::parse(Words).takeError()) {
    const Refusal Cause = Refusal::of(std::move(E));
    for (const auto &[Word, Place] : Places)
      if (Word * sizeof(uint32_t) == Cause.Place.Byte)
        return at(Place, Cause.toError());
    return Cause.toError();
  }
  return std::vector<uint32_t>(Words.begin(), Words.end());
}

Expected<std::vector<uint32_t>>
spirv::assemble(StringRef Text, bool KeepNumbers, InstructionStarts *Starts) {
  return Assembler(Text, KeepNumbers).run(Starts);
}
