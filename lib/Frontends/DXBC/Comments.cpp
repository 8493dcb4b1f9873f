//===- Comments.cpp - Signatures and notes as comments --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses the comments of a listing that hold the signatures and the
/// feature notes.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "InstructionText.h"
#include "Spellings.h"
#include "SystemValues.h"
#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Support/AsmLexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

/// Indexed by `SignatureKind`: the title of a table, and the word that starts a
/// row that stands alone.
static constexpr StringRef TableTitles[] = {"Input", "Output",
                                            "Patch Constant"};
static constexpr StringRef RowLabels[] = {"input:", "output:", "patch:"};

static constexpr StringRef CodePartNote = "Note: the code part is named";

/// Indexed by bit.
static constexpr StringRef FeatureNames[] = {
    "Double-precision floating point",
    "Raw and Structured buffers",
    "UAVs at every shader stage",
    "64 UAV slots",
    "Minimum-precision data types",
    "Double-precision extensions for 11.1",
    "Shader extensions for 11.1",
    "Comparison filtering for feature level 9",
    "Tiled resources",
    "PS Output Stencil Ref",
    "PS Inner Coverage",
    "Typed UAV Load Additional Formats",
    "Raster Ordered UAVs",
    ("SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader "
     "feeding rasterizer")};

static constexpr struct {
  StringRef Name;
  ComponentType Type;
  MinPrecision Precision;
} Formats[] = {
    {"unknown", ComponentType::Unknown, MinPrecision::Default},
    {"uint", ComponentType::UInt32, MinPrecision::Default},
    {"int", ComponentType::SInt32, MinPrecision::Default},
    {"float", ComponentType::Float32, MinPrecision::Default},
    {"min16f", ComponentType::Float32, MinPrecision::Float16},
    {"min2_8f", ComponentType::Float32, MinPrecision::Float2_8},
    {"min16i", ComponentType::SInt32, MinPrecision::SInt16},
    {"min16u", ComponentType::UInt32, MinPrecision::UInt16},
};

StringRef dxbc::getUsualCodePart(const Program &Code) {
  const auto NeedsModel5 = [](const Statement &I) {
    return I.opcode() == Opcode::DclGlobalFlags &&
           (I.get(field::GlobalFlags) & ~RefactoringAllowed);
  };
  const Version Model = Code.version();
  return Model.Major >= 5 || Model.Kind == ProgramKind::Compute ||
                 any_of(Code.instructions(), NeedsModel5)
             ? CodePart
             : OldCodePart;
}

/// Whether the access mask of its elements says what is never written.
static bool isWritten(SignatureKind Kind, ProgramKind Stage) {
  return Kind == SignatureKind::Output ||
         (Kind == SignatureKind::PatchConstant && Stage == ProgramKind::Hull);
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

void dxbc::printNotes(raw_ostream &OS, const ListedParts &Parts) {
  if (!Parts.CodePartName.empty())
    OS << "//\n// " << CodePartNote << ' ' << Parts.CodePartName << "\n//\n";
  if (!Parts.Features)
    return;
  OS << "//\n// Note: shader requires additional functionality:\n";
  for (auto [Bit, Name] : enumerate(FeatureNames))
    if (Parts.Features >> Bit & 1)
      OS << "//       " << Name << '\n';
  OS << "//\n";
}

/// Each letter keeps its column.
static std::string spellMask(unsigned Mask) {
  std::string Text(ComponentLetters);
  for (unsigned C = 0; C != NumComponents; ++C)
    if (!(Mask >> C & 1))
      Text[C] = ' ';
  return Text;
}

static StringRef spellFormat(const SignatureElement &Element) {
  for (const auto &Format : Formats)
    if (Format.Type == Element.Type && Format.Precision == Element.Precision)
      return Format.Name;
  return Formats[0].Name;
}

static void printRow(raw_ostream &OS, const SignatureElement &Element,
                     SignatureKind Kind, ProgramKind Stage, bool HasStreams) {
  const SystemValue Value =
      getSystemValue(Element, holdsPixelOutputs(Kind, Stage));
  const SystemValueInfo *Info = findSystemValue(Value);
  const unsigned Used =
      (isWritten(Kind, Stage) ? ~Element.AccessMask : Element.AccessMask) &
      AllComponents;
  std::string Name = escapeName(Element.Name);
  if (HasStreams)
    Name.insert(0, "m" + utostr(Element.Stream) + ":");
  const std::string ValueText =
      Info ? Info->Abbreviation.str() : utostr(to_underlying(Value));

  std::string MaskText, RegisterText, UsedText;
  if (Element.Register == SignatureElement::NoRegister) {
    // A value such as depth has a register of its own, without components.
    MaskText = "N/A";
    RegisterText = (Info ? *Info : getSystemValues().front()).RegisterLabel;
    UsedText = Used ? "YES" : "NO";
  } else {
    MaskText = spellMask(Element.Mask);
    RegisterText = utostr(Element.Register);
    UsedText = spellMask(Used);
  }
  OS << formatv("// {0,-20} {1,5} {2,6} {3,8} {4,8} {5,7} {6,6}\n", Name,
                Element.SemanticIndex, MaskText, RegisterText, ValueText,
                spellFormat(Element), UsedText);
}

void dxbc::printSignatures(raw_ostream &OS, const Signatures &Sigs,
                           ProgramKind Stage) {
  for (const SignatureKind Kind :
       {SignatureKind::PatchConstant, SignatureKind::Input,
        SignatureKind::Output}) {
    const Signature &Sig = Sigs[Kind];
    const StringRef Title = TableTitles[to_underlying(Kind)];
    if (!Sig.Present)
      continue;
    OS << "//\n// " << Title << " signature:\n//\n"
       << "// Name                 Index   Mask Register SysValue  Format   "
          "Used\n"
          "// -------------------- ----- ------ -------- -------- ------- "
          "------\n";
    const bool HasStreams = any_of(
        Sig.Elements, [](const SignatureElement &E) { return E.Stream != 0; });
    for (const SignatureElement &Element : Sig.Elements)
      printRow(OS, Element, Kind, Stage, HasStreams);
    OS << (Sig.Elements.empty() ? "// no " + Title : "//") << '\n';
  }
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

namespace {

/// Reads comments as columns that spaces separate.
class CommentParser {
public:
  CommentParser(AsmLexer &Lex, ProgramKind Stage) : Lex(Lex), Stage(Stage) {}

  /// \p Text is what follows `//`.
  void parseLine(StringRef Text);
  void endTable() { Table.reset(); }

  ListedParts Parts;

private:
  StringRef peek() const { return Line.take_until(isSpace); }
  StringRef take();
  /// Takes \p Words if the line starts with them, in any case and spacing.
  bool consume(StringRef Words);
  void fail(const char *What);
  uint32_t parseNumber(const char *What);
  uint8_t parseSpacedMask();
  void parseSemantic(SignatureElement &Element);
  void parseValueAndFormat(SignatureElement &Element, SignatureKind Kind);
  void parseRow(SignatureKind Kind, bool StandsAlone);
  void parseTableLine(SignatureKind Kind);
  void parseNote();

  AsmLexer &Lex;
  ProgramKind Stage;
  StringRef Line;
  std::optional<SignatureKind> Table;
};

} // namespace

StringRef CommentParser::take() {
  const StringRef Column = peek();
  Line = Line.drop_front(Column.size()).ltrim();
  return Column;
}

bool CommentParser::consume(StringRef Words) {
  const StringRef Before = Line;
  for (const StringRef Word : split(Words, ' '))
    if (!take().equals_insensitive(Word)) {
      Line = Before;
      return false;
    }
  return true;
}

void CommentParser::fail(const char *What) {
  Lex.failAt(Line.data(), "expected {0} in this row of a signature", What);
}

uint32_t CommentParser::parseNumber(const char *What) {
  uint32_t Number = 0;
  if (peek().getAsInteger(10, Number))
    fail(What);
  take();
  return Number;
}

uint8_t CommentParser::parseSpacedMask() {
  uint8_t Mask = 0;
  while (const uint8_t More = parseMask(peek()).value_or(0)) {
    Mask |= More;
    take();
  }
  return Mask;
}

void CommentParser::parseSemantic(SignatureElement &Element) {
  Element.Name = take();
  auto [Stream, Name] = Element.Name.split(':');
  if (!Name.empty() && Stream.consume_front("m") &&
      !Stream.getAsInteger(10, Element.Stream))
    Element.Name = Name;
  Element.SemanticIndex = parseNumber("a semantic index");
}

void CommentParser::parseValueAndFormat(SignatureElement &Element,
                                        SignatureKind Kind) {
  const auto *Info = find_if(getSystemValues(), [&](const auto &Row) {
    return consume(Row.Abbreviation);
  });
  const SystemValue Value =
      Info != getSystemValues().end()
          ? Info->Value
          : static_cast<SystemValue>(parseNumber("a system value"));
  if (Value != getSystemValue(Element, holdsPixelOutputs(Kind, Stage)))
    Element.Value = Value;

  const auto *Format =
      find_if(Formats, [&](const auto &Row) { return consume(Row.Name); });
  if (Format == std::end(Formats))
    return fail("a format such as 'float'");
  Element.Type = Format->Type;
  Element.Precision = Format->Precision;
}

void CommentParser::parseRow(SignatureKind Kind, bool StandsAlone) {
  SignatureElement Element;
  parseSemantic(Element);
  const bool Special = consume("N/A");
  Element.Mask = Special ? 1 : parseSpacedMask();
  if (Special || peek() == "-") {
    take();
    Element.Register = SignatureElement::NoRegister;
  } else {
    Element.Register = parseNumber("a register number");
  }
  parseValueAndFormat(Element, Kind);

  uint8_t Used = 0;
  if (consume("YES") || (StandsAlone && Line.empty()))
    Used = Element.Mask;
  else if (!consume("NO") && !consume("-"))
    Used = parseSpacedMask();
  if (!Line.empty() && !Line.starts_with("//"))
    fail("the used components");
  Element.AccessMask = isWritten(Kind, Stage) ? ~Used & AllComponents : Used;
  if (Parts.Sigs[Kind].Elements.size() == Signature::MaxElements)
    Lex.failAt(Element.Name.data(), "a signature has at most {0} elements",
               Signature::MaxElements);
  Parts.Sigs[Kind].Elements.push_back(Element);
  Parts.Sigs[Kind].Present = true;
}

void CommentParser::parseTableLine(SignatureKind Kind) {
  if (Line.empty()) {
    if (!Parts.Sigs[Kind].Elements.empty())
      endTable();
  } else if (consume("no")) {
    endTable();
  } else if (!Line.starts_with("-") && !consume("Name Index")) {
    parseRow(Kind, /*StandsAlone=*/false);
  }
}

void CommentParser::parseNote() {
  if (consume(CodePartNote))
    Parts.CodePartName = consume(OldCodePart) ? OldCodePart : CodePart;
  for (auto [Bit, Name] : enumerate(FeatureNames))
    if (consume(Name) && Line.empty())
      Parts.Features |= uint64_t(1) << Bit;
}

/// A comment that merely starts with `input:` has no number in third place.
static bool looksLikeRow(StringRef Columns) {
  const StringRef Index = getToken(getToken(Columns).second).first;
  return !Index.empty() && all_of(Index, isDigit) &&
         any_of(Formats, [&](const auto &Format) {
           return Columns.contains_insensitive(Format.Name);
         });
}

void CommentParser::parseLine(StringRef Text) {
  const StringRef Whole = Text.ltrim('/').trim();
  for (const SignatureKind Kind : SignatureKinds) {
    Line = Whole;
    if (consume(TableTitles[to_underlying(Kind)]) && consume("signature:")) {
      Table = Kind;
      Parts.Sigs[Kind].Present = true;
      return;
    }
    Line = Whole;
    if (consume(RowLabels[to_underlying(Kind)]) && looksLikeRow(Line))
      return parseRow(Kind, /*StandsAlone=*/true);
  }
  Line = Whole;
  if (Table)
    parseTableLine(*Table);
  else
    parseNote();
}

ListedParts dxbc::parseComments(AsmLexer &Lex, ProgramKind Stage) {
  CommentParser Parser(Lex, Stage);
  StringRef Text = Lex.text();
  while (!Text.empty() && !Lex.failed()) {
    StringRef Line = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.substr(Line.size() + 1);
    Line = Line.trim();
    if (Line.consume_front("//"))
      Parser.parseLine(Line);
    else if (!Line.empty())
      Parser.endTable();
  }
  return std::move(Parser.Parts);
}

uint64_t dxbc::readFeatures(const container::Container &File) {
  const container::Part *Found = File.find(FeaturesPart);
  if (!Found || Found->Data.size() < sizeof(uint64_t))
    return 0;
  return support::endian::read64le(Found->Data.bytes().data());
}
