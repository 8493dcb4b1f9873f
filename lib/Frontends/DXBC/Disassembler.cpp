//===- Disassembler.cpp - Prints a DXBC listing ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints a DXBC listing.
///
//===----------------------------------------------------------------------===//

#include "Comments.h"
#include "InstructionText.h"
#include "Spellings.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"
#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Frontends/DXBC.h"
#include "shaderopt/Support/AsmLexer.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;
using namespace shaderopt::dxbc;

static void printHeader(raw_ostream &OS, const ShaderFile &File) {
  ListedParts Parts;
  Parts.Features = readFeatures(File.Parts);
  if (File.CodePartName != getUsualCodePart(File.Code))
    Parts.CodePartName = File.CodePartName;

  Expected<ResourceDefinitions> Defs = readResourceDefinitions(File.Parts);
  if (Defs && !Defs->Creator.empty()) {
    printEscapedString(Defs->Creator, OS << "//\n// " << CreatorTitle);
    OS << "\n//\n";
  }
  printNotes(OS, Parts);
  if (Defs)
    printDefinitions(OS, *Defs, File.Code.version());
  else
    OS << "// The resource definitions are damaged: "
       << toString(Defs.takeError()) << '\n';
  printSignatures(OS, File.Sigs, File.Code.version().Kind);
}

static bool assemblesTo(StringRef Text, const Statement &I, Version Model) {
  AsmLexer Lex(Text);
  TokenBuffer Tokens;
  parseInstruction(Lex, Model, Tokens);
  return !Lex.failed() && equal(Tokens, I.Tokens);
}

/// Prints \p I so that it assembles to the same tokens. If fxc's syntax cannot
/// express them, the raw tokens follow in a comment, or at worst replace the
/// text.
static void printLosslessly(raw_ostream &OS, const Statement &I,
                            Version Model) {
  SmallString<128> Text;
  raw_svector_ostream TextOS(Text);
  printInstruction(TextOS, I, Model);
  if (!assemblesTo(Text, I, Model)) {
    printTokenList(TextOS << "  " << EncodingComment << ' ', I);
    if (!assemblesTo(Text, I, Model)) {
      Text = getInfo(Opcode::Tokens).Mnemonic;
      printTokenList(TextOS << ' ', I);
    }
  }
  OS << Text;
}

static void printCode(raw_ostream &OS, const Program &Code,
                      InstructionStarts *Starts) {
  constexpr unsigned IndentWidth = 2, MaxIndentDepth = 64;
  unsigned Depth = 0;
  for (const Statement &I : Code.instructions()) {
    const Opcode Op = I.opcode();
    if (Depth && is_contained({Opcode::Else, Opcode::EndIf, Opcode::EndLoop,
                               Opcode::EndSwitch},
                              Op))
      --Depth;
    if (Starts)
      Starts->push_back(OS.tell());
    OS.indent(IndentWidth * std::min(Depth, MaxIndentDepth));
    printLosslessly(OS, I, Code.version());
    OS << '\n';
    Depth += is_contained(
        {Opcode::If, Opcode::Else, Opcode::Loop, Opcode::Switch}, Op);
  }
}

Error dxbc::disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                        InstructionStarts *Starts) {
  ShaderFile File;
  if (Error E = File.read(Bytes))
    return E;
  printHeader(OS, File);
  const Version Model = File.Code.version();
  OS << getProfileNames()[to_underlying(Model.Kind)] << '_'
     << unsigned(Model.Major) << '_' << unsigned(Model.Minor) << '\n';
  printCode(OS, File.Code, Starts);
  return Error::success();
}
