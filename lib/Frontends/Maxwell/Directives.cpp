//===- Directives.cpp - The directives of a listing -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses the directives of a Maxwell listing, from one set of
/// tables.
///
//===----------------------------------------------------------------------===//

#include "Directives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

/// A number in the header. A pixel program's fields overlap those of the
/// others.
struct FieldDirective {
  StringLiteral Name;
  HeaderField Field;
  bool ForPixel;
};

/// A number in a DKSH record.
struct RecordDirective {
  StringLiteral Name;
  uint32_t Program::*Member;
};

/// A list of the attributes that have one value in a map of the header.
struct MapDirective {
  StringLiteral Name;
  HeaderField (ProgramHeader::*Find)(unsigned) const;
  unsigned Width, Value;
};

} // namespace

static constexpr FieldDirective Fields[] = {
    {"passthrough", ProgramHeader::Passthrough, false},
    {"patch_words", ProgramHeader::PatchWords, false},
    {"threads", ProgramHeader::Threads, false},
    {"output_topology", ProgramHeader::OutputTopology, false},
    {"max_vertices", ProgramHeader::MaxVertices, false},
    {"colors", ProgramHeader::ColorMask, true},
    {"sample_mask", ProgramHeader::WritesSampleMask, true},
    {"depth", ProgramHeader::WritesDepth, true},
};

static constexpr RecordDirective Numbers[] = {
    {"local_memory", &Program::LocalBytes},
    {"shared_memory", &Program::SharedBytes},
    {"tessellation", &Program::Tessellation},
    {"pixel_modes", &Program::PixelModes},
};

static constexpr MapDirective Maps[] = {
    {"inputs", &ProgramHeader::inputField, 1, 1},
    {"flat", &ProgramHeader::inputField, 2, ProgramHeader::Flat},
    {"perspective", &ProgramHeader::inputField, 2, ProgramHeader::Perspective},
    {"linear", &ProgramHeader::inputField, 2, ProgramHeader::ScreenLinear},
    {"outputs", &ProgramHeader::outputField, 1, 1},
};

/// Neighbours print as a range, with its last address: "0x70-0x7c".
static void printMap(const MapDirective &Map, const ProgramHeader &Header,
                     raw_ostream &OS) {
  auto Has = [&](unsigned Address) {
    HeaderField F = (Header.*Map.Find)(Address);
    return F.Count == Map.Width && Header[F] == Map.Value;
  };
  SmallVector<std::string, 8> Ranges;
  for (unsigned Address = 0; Address < AttributesEnd; Address += 4) {
    if (!Has(Address))
      continue;
    unsigned First = Address;
    while (Has(Address + 4))
      Address += 4;
    Ranges.push_back(First == Address ? formatv("{0:x}", First).str()
                                      : formatv("{0:x}-{1:x}", First, Address));
  }
  if (!Ranges.empty())
    OS << '.' << Map.Name << ' ' << join(Ranges, ", ") << '\n';
}

static void printWords(StringRef Start, ArrayRef<uint8_t> Bytes,
                       raw_ostream &OS) {
  constexpr size_t WordsInLine = 4;
  for (size_t Index = 0; Index * 4 < Bytes.size(); ++Index) {
    uint8_t Word[4] = {};
    copy(Bytes.drop_front(Index * 4).take_front(4), Word);
    OS << (Index % WordsInLine ? ", " : Start)
       << format_hex(support::endian::read32le(Word), 10);
    if ((Index + 1) % WordsInLine == 0 || (Index + 1) * 4 >= Bytes.size())
      OS << '\n';
  }
}

void maxwell::printDirectives(const Program &P, raw_ostream &OS) {
  if (P.Header || P.Wrapper != Wrapper::None)
    OS << ".stage " << getEnumName(P.getStage()) << '\n';
  if (P.Header && P.Wrapper == Wrapper::DKSH)
    OS << ".dksh\n";
  if (auto [X, Y, Z] = P.WorkgroupSize; X)
    OS << ".workgroup_size " << X << ", " << Y << ", " << Z << '\n';
  for (const RecordDirective &Number : Numbers)
    if (uint32_t Value = P.*Number.Member)
      OS << formatv(".{0} {1:x}\n", Number.Name, Value);
  if (P.Header) {
    for (const FieldDirective &F : Fields)
      if (uint32_t Value = (*P.Header)[F.Field];
          Value && F.ForPixel == (P.getStage() == Stage::Pixel))
        OS << formatv(".{0} {1:x}\n", F.Name, Value);
    for (const MapDirective &Map : Maps)
      printMap(Map, *P.Header, OS);
  }
  // A DKSH file can hold no other bank, so the others are only comments.
  for (auto [Bank, Bytes] : enumerate(P.Banks))
    if (Bytes)
      printWords(Bank == LiteralBank ? ".literals "
                                     : formatv("// c[{0:x}]: ", Bank).str(),
                 *Bytes, OS);
}

static void parseStage(AsmLexer &Lex, Program &P) {
  AsmLexer::Location Where = Lex.location();
  std::optional<Stage> S = parseEnum<Stage>(Lex.word());
  if (!S || *S > Stage::Compute)
    return Lex.failAt(
        Where,
        "expected a stage: vertex, hull, domain, geometry, pixel or compute");
  if (*S == Stage::Compute)
    P.Wrapper = Wrapper::DKSH;
  else
    P.Header.emplace().setStage(*S);
}

static void parseMap(const MapDirective &Map, AsmLexer &Lex,
                     ProgramHeader &Header) {
  do {
    AsmLexer::Location Where = Lex.location();
    // The lexer would take "0x70-0x7c" apart only by luck: "0xe-" is a float.
    unsigned First = 0, Last = 0;
    bool Bad = Lex.word().getAsInteger(0, First);
    if (Lex.consume('-'))
      Bad |= Lex.word().getAsInteger(0, Last);
    else
      Last = First;
    if (Bad || First % 4 || Last < First || Last >= AttributesEnd)
      return Lex.failAt(Where, "expected an attribute's address, or a range");
    for (unsigned Address = First; Address <= Last; Address += 4) {
      HeaderField F = (Header.*Map.Find)(Address);
      if (F.Count != Map.Width)
        return Lex.failAt(Where, "a[{0:x}] cannot be among this stage's .{1}",
                          Address, Map.Name);
      Header.set(F, Map.Value);
    }
  } while (Lex.consume(','));
}

static bool parseHeaderDirective(StringRef Name, AsmLexer &Lex,
                                 ProgramHeader &Header) {
  for (const FieldDirective &F : Fields)
    if (Name == F.Name && F.ForPixel == (Header.getStage() == Stage::Pixel)) {
      Header.set(F.Field, Lex.unsignedInteger(maxUIntN(F.Field.Count)));
      return true;
    }
  for (const MapDirective &Map : Maps)
    if (Name == Map.Name) {
      parseMap(Map, Lex, Header);
      return true;
    }
  return false;
}

void maxwell::parseDirective(StringRef Name, AsmLexer &Lex, Program &P,
                             SmallVectorImpl<uint8_t> &Literals) {
  const auto *Number =
      find_if(Numbers, [&](const auto &N) { return N.Name == Name; });
  if (Name == "stage") {
    parseStage(Lex, P);
  } else if (Name == "dksh") {
    P.Wrapper = Wrapper::DKSH;
  } else if (P.Header && Name == "local_memory") {
    HeaderField F = ProgramHeader::LocalBytes;
    P.Header->set(F, Lex.unsignedInteger(maxUIntN(F.Count)));
  } else if (P.Header && parseHeaderDirective(Name, Lex, *P.Header)) {
    return;
  } else if (P.Wrapper != Wrapper::DKSH) {
    Lex.failAt(Name.begin(), "'.{0}' is unknown, or needs a .stage or .dksh",
               Name);
  } else if (Number != std::end(Numbers)) {
    P.*Number->Member = Lex.unsignedInteger();
  } else if (Name == "workgroup_size") {
    interleave(
        P.WorkgroupSize.begin(), P.WorkgroupSize.end(),
        [&](uint32_t &Size) { Size = Lex.unsignedInteger(); },
        [&] { Lex.expect(','); });
  } else if (Name == "literals") {
    do
      appendU32(Literals, Lex.unsignedInteger());
    while (Lex.consume(','));
  } else {
    Lex.failAt(Name.begin(), "unknown directive '.{0}'", Name);
  }
}
