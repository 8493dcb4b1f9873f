//===- Assembler.cpp - Text to instructions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses listings of shader models 1 to 3, in the spellings that fxc accepts.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "Encoder.h"
#include "Tokens.h"
#include "shaderopt/Frontends/D3DBC.h"
#include "shaderopt/Support/AsmLexer.h"
#include "shaderopt/Support/ByteReader.h"
#include "llvm/ADT/StringExtras.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;

static constexpr llvm::StringLiteral CommentStarts = ";";

namespace {

/// The words of one operand, before the register is looked up.
struct OperandText {
  StringRef Prefix, Name, Suffix, Components;
  uint32_t Index = 0;
  bool HasIndex = false;
};

class Assembler {
public:
  explicit Assembler(StringRef Text) : In(Text, CommentStarts) {}

  /// Takes `vs_1_1` or `vs.1.1`, and returns it in the first spelling.
  std::string parseProfileName();
  Error run(ArrayRef<uint8_t> Original, SmallVectorImpl<uint8_t> &Out,
            std::vector<std::string> &Warnings, InstructionStarts *Starts);

private:
  void parseProfile();
  void parseInstruction(Instruction &I);
  void parseMnemonic(Instruction &I);
  const OpInfo *findInstruction(StringRef Mnemonic, bool Compares);
  uint32_t parseLiteral(Opcode Op);

  void parseOperand(Operand &Op, bool IsDestination);
  StringRef parsePrefix();
  OperandText parseName();
  void parseIndex(OperandText &Text, Operand &Op);
  void resolveRegister(const OperandText &Text, Operand &Op);
  SourceModifier findModifier(const OperandText &Text);
  SmallVector<unsigned, NumComponents> parseComponents(StringRef Letters);
  uint8_t parseSwizzle(StringRef Letters);
  uint8_t parseMask(StringRef Letters);

  AsmLexer In;
  const Profile *Version = nullptr;
};

} // namespace

/// The index of \p Word in \p Names, ignoring case.
static std::optional<uint8_t> findName(ArrayRef<llvm::StringLiteral> Names,
                                       StringRef Word) {
  for (const auto &[Number, Name] : llvm::enumerate(Names))
    if (!Name.empty() && Name.equals_insensitive(Word))
      return Number;
  return std::nullopt;
}

/// Splits "texcoord1" after its letters.
static std::pair<StringRef, StringRef> splitNumber(StringRef Word) {
  const StringRef Letters = Word.take_while(llvm::isAlpha);
  return {Letters, Word.drop_front(Letters.size())};
}

static bool applyDeclarationSuffix(StringRef Word, Instruction &I) {
  if (const auto Type = findName(textureTypeNames(), Word)) {
    I.Texture = static_cast<TextureType>(*Type);
    return true;
  }
  const auto [Name, Digits] = splitNumber(Word);
  const auto Use = findName(usageNames(), Name);
  uint8_t Index = 0;
  if (!Use || (!Digits.empty() && Digits.getAsInteger(10, Index)) ||
      Index >> token::UsageIndex.Width)
    return false;
  I.Meaning = {static_cast<Usage>(*Use), Index};
  return true;
}

static bool applySuffix(StringRef Word, Instruction &I) {
  if (!I.Info->hasDestination())
    return Word.equals_insensitive("pred") && I.Info->Operands.contains('B');
  if (Word.equals_insensitive("sat"))
    return !std::exchange(I.Saturate, true);
  if (Word.equals_insensitive("pp"))
    return !std::exchange(I.PartialPrecision, true);
  if (Word.equals_insensitive("centroid"))
    return !std::exchange(I.Centroid, true);
  if (const auto Shift = findName(shiftNames(), Word))
    return !std::exchange(I.Shift, *Shift);
  return I.op() == Opcode::Dcl && applyDeclarationSuffix(Word, I);
}

std::string Assembler::parseProfileName() {
  In.nextStatement();
  std::string Name = In.word().lower();
  while (In.consume('.'))
    Name += "_" + In.word().lower();
  return Name;
}

void Assembler::parseProfile() {
  In.nextStatement();
  const AsmLexer::Location Start = In.location();
  const std::string Name = parseProfileName();
  for (const Profile &P : allProfiles())
    if (P.Name == Name)
      Version = &P;
  if (!Version) {
    In.seek(Start);
    In.failExpecting("a profile from vs_1_1 or ps_1_0 to ps_3_0");
  }
  In.expectEndOfLine();
}

const OpInfo *Assembler::findInstruction(StringRef Mnemonic, bool Compares) {
  // An older spelling of `breakp`.
  if (Mnemonic.equals_insensitive("break") && !Compares && !In.atEndOfLine())
    return findInstruction("breakp", false);
  const OpInfo *Named = nullptr;
  for (const OpInfo &Row : allInstructions()) {
    if (!Row.Mnemonic.equals_insensitive(Mnemonic))
      continue;
    if (Version->is(Row.Profiles) && (Row.Ctrl == Control::Compare) == Compares)
      return &Row;
    Named = &Row;
  }
  if (!Named)
    In.failAt(Mnemonic.data(), "unknown instruction '{0}'", Mnemonic);
  else if (!Version->is(Named->Profiles))
    In.failAt(Mnemonic.data(), "{0} has no instruction {1}", Version->Name,
              Named->Mnemonic);
  else
    In.failAt(Mnemonic.data(), "{0} {1} a comparison such as _lt",
              Named->Mnemonic, Compares ? "cannot have" : "needs");
  return nullptr;
}

void Assembler::parseMnemonic(Instruction &I) {
  const StringRef Word = In.word();
  if (Word.empty())
    return In.failExpecting("an instruction");
  SmallVector<StringRef> Parts;
  Word.split(Parts, '_');
  ArrayRef<StringRef> Suffixes = ArrayRef(Parts).drop_front();
  if (!Suffixes.empty()) {
    if (const auto Compare = findName(comparisonNames(), Suffixes.front())) {
      I.Compare = static_cast<Comparison>(*Compare);
      Suffixes = Suffixes.drop_front();
    }
  }
  I.Info = findInstruction(Parts.front(), I.Compare != Comparison::None);
  if (!I.Info)
    return;
  for (const StringRef Suffix : Suffixes)
    if (!applySuffix(Suffix, I))
      In.failAt(Suffix.data(), "{0} cannot have the suffix '_{1}' there",
                I.Info->Mnemonic, Suffix);
}

SmallVector<unsigned, NumComponents>
Assembler::parseComponents(StringRef Letters) {
  SmallVector<unsigned, NumComponents> Components;
  for (const char Letter : Letters) {
    const size_t Place = std::min(ComponentLetters.find_insensitive(Letter),
                                  StringRef("rgba").find_insensitive(Letter));
    if (Place == StringRef::npos || Components.size() == NumComponents) {
      In.failAt(Letters.data(), "'{0}' is not a list of components", Letters);
      return {X};
    }
    Components.push_back(Place);
  }
  return Components;
}

uint8_t Assembler::parseSwizzle(StringRef Letters) {
  if (Letters.empty())
    return IdentitySwizzle;
  auto Components = parseComponents(Letters);
  Components.resize(NumComponents, Components.back());
  uint8_t Swizzle = 0;
  for (const auto &[Lane, Component] : llvm::enumerate(Components))
    Swizzle |= Component << (2 * Lane);
  return Swizzle;
}

uint8_t Assembler::parseMask(StringRef Letters) {
  if (Letters.empty())
    return AllComponents;
  uint8_t Mask = 0;
  for (const unsigned Component : parseComponents(Letters)) {
    if (Mask >> Component)
      In.failAt(Letters.data(),
                "the write mask '{0}' is out of order; list its components in "
                "the order xyzw",
                Letters);
    Mask |= 1 << Component;
  }
  return Mask;
}

StringRef Assembler::parsePrefix() {
  if (In.consume('1')) {
    In.expect('-');
    return "1-";
  }
  if (In.consume('-'))
    return "-";
  return In.consume('!') ? "!" : "";
}

OperandText Assembler::parseName() {
  OperandText Text;
  if (!llvm::isAlpha(In.peek())) {
    In.failExpecting("a register");
    return Text;
  }
  StringRef Word, Digits;
  std::tie(Word, Text.Suffix) = In.word().split('_');
  std::tie(Text.Name, Digits) = splitNumber(Word);
  Text.HasIndex = !Digits.empty();
  uint16_t Index = 0;
  if (Text.HasIndex && Digits.getAsInteger(10, Index))
    In.failAt(Word.data(), "unknown register '{0}'", Word);
  Text.Index = Index;
  return Text;
}

/// Takes `a0.x + 3]`: a sum of numbers and at most one register.
void Assembler::parseIndex(OperandText &Text, Operand &Op) {
  Text.HasIndex = true;
  do {
    if (llvm::isDigit(In.peek()) || Op.Address) {
      Text.Index = std::min<uint32_t>(
          Text.Index + In.unsignedInteger(UINT16_MAX), UINT16_MAX);
      continue;
    }
    Operand Address;
    const OperandText Name = parseName();
    resolveRegister(Name, Address);
    if (!Name.Suffix.empty())
      In.failAt(Name.Suffix.data(), "an address cannot have a modifier");
    Op.Address = Address.Info;
    Op.AddressSwizzle = parseSwizzle(In.consume('.') ? In.word() : "");
  } while (In.consume('+'));
  In.expect(']');
}

void Assembler::resolveRegister(const OperandText &Text, Operand &Op) {
  for (const RegisterInfo &Row : allRegisters()) {
    if (Row.Name.equals_insensitive(Text.Name) && Version->is(Row.Profiles) &&
        Text.HasIndex == (Row.Count != 0) && Row.contains(Text.Index)) {
      Op.Info = &Row;
      Op.Index = Text.Index;
      return;
    }
  }
  In.failAt(Text.Name.data(), "{0} has no register '{1}{2}'", Version->Name,
            Text.Name, Text.HasIndex ? llvm::utostr(Text.Index) : "");
}

SourceModifier Assembler::findModifier(const OperandText &Text) {
  StringRef Suffix = Text.Suffix;
  if (Suffix.equals_insensitive("db"))
    Suffix = "dz";
  else if (Suffix.equals_insensitive("da"))
    Suffix = "dw";
  for (const auto &[Number, Spelling] : llvm::enumerate(modifierSpellings()))
    if (Spelling.Prefix == Text.Prefix &&
        Spelling.Suffix.equals_insensitive(Suffix))
      return static_cast<SourceModifier>(Number);
  In.failAt(Text.Name.data(), "unknown source modifier '{0}x_{1}'", Text.Prefix,
            Text.Suffix);
  return SourceModifier::None;
}

void Assembler::parseOperand(Operand &Op, bool IsDestination) {
  const StringRef Prefix = IsDestination ? "" : parsePrefix();
  OperandText Text = parseName();
  Text.Prefix = Prefix;
  if (In.consume('['))
    parseIndex(Text, Op);
  // The modifier may follow the name, the index or the swizzle.
  if (Text.Suffix.empty() && In.consume('_'))
    Text.Suffix = In.word();
  if (In.consume('.')) {
    if (!llvm::isAlpha(In.peek()))
      In.failExpecting("components");
    Text.Components = In.word();
    if (Text.Suffix.empty())
      std::tie(Text.Components, Text.Suffix) = Text.Components.split('_');
  }
  resolveRegister(Text, Op);

  if (!IsDestination) {
    Op.Modifier = findModifier(Text);
    Op.Swizzle = parseSwizzle(Text.Components);
  } else if (Text.Suffix.empty()) {
    Op.Mask = parseMask(Text.Components);
  } else {
    In.failAt(Text.Suffix.data(), "a destination cannot have a modifier");
  }
}

uint32_t Assembler::parseLiteral(Opcode Op) {
  if (Op == Opcode::Def)
    return In.floatBits();
  if (Op == Opcode::DefB && In.consumeWord("true"))
    return 1;
  if (Op == Opcode::DefB && In.consumeWord("false"))
    return 0;
  return In.integer(INT32_MIN, UINT32_MAX);
}

void Assembler::parseInstruction(Instruction &I) {
  I.CoIssued = In.consume('+');
  if (In.consume('(')) {
    parseOperand(I.Predicate, /*IsDestination=*/false);
    In.expect(')');
  }
  parseMnemonic(I);
  if (!I.Info)
    return;
  const bool HasDestination = I.Info->hasDestination();
  if (HasDestination)
    parseOperand(I.Dst, /*IsDestination=*/true);
  for (unsigned N = 0, E = I.Info->numSources(); N != E; ++N) {
    if (N || HasDestination)
      In.expect(',');
    parseOperand(I.Src[N], /*IsDestination=*/false);
  }
  for (unsigned N = 0, E = I.Info->numLiterals(); N != E; ++N) {
    In.expect(',');
    I.Literals[N] = parseLiteral(I.op());
  }
  In.expectEndOfLine();
}

Error Assembler::run(ArrayRef<uint8_t> Original, SmallVectorImpl<uint8_t> &Out,
                     std::vector<std::string> &Warnings,
                     InstructionStarts *Starts) {
  parseProfile();
  if (In.failed())
    return In.takeError();
  appendU32(Out, Version->Token);
  if (Error E = writeComments(In.text(), *Version, Original, Out, Warnings))
    return E;
  while (In.nextStatement()) {
    // Listings with debug information have these.
    if (In.consumePrefix("#line")) {
      In.restOfLine();
      continue;
    }
    const AsmLexer::Location Start = In.location();
    if (Starts)
      Starts->push_back(Start - In.text().data());
    Instruction I;
    parseInstruction(I);
    if (In.failed())
      break;
    if (Error Err = checkOperands(I, *Version))
      In.failAt(Start, "{0}", toString(std::move(Err)));
    else
      encode(I, *Version, Out);
  }
  appendU32(Out, token::End);
  return In.takeError();
}

Error d3dbc::assemble(StringRef Text, ArrayRef<uint8_t> Original,
                      SmallVectorImpl<uint8_t> &Out,
                      std::vector<std::string> &Warnings,
                      InstructionStarts *Starts) {
  return Assembler(Text).run(Original, Out, Warnings, Starts);
}

bool d3dbc::recognizeText(StringRef Text) {
  // An unknown minor version is for `assemble` to report.
  const std::string Name = Assembler(Text).parseProfileName();
  return llvm::any_of(allProfiles(), [&](const Profile &P) {
    return StringRef(Name).starts_with(P.Name.rsplit('_').first);
  });
}
