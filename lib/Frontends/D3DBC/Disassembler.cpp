//===- Disassembler.cpp - Instructions to text ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints a shader of model 1 to 3 in the syntax of fxc's listings.
///
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "TableComments.h"
#include "shaderopt/Frontends/Container/VariableComments.h"
#include "shaderopt/Frontends/D3DBC.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::to_underlying;

static void printSwizzle(raw_ostream &OS, uint8_t Swizzle) {
  if (Swizzle == IdentitySwizzle)
    return;
  const unsigned Length =
      Swizzle == replicate(swizzled(Swizzle, X)) ? 1 : NumComponents;
  OS << '.';
  for (unsigned Lane = 0; Lane != Length; ++Lane)
    OS << ComponentLetters[swizzled(Swizzle, Lane)];
}

static void printAddress(raw_ostream &OS, const Operand &Op) {
  if (!Op.Address)
    return;
  OS << '[' << Operand{Op.Address}.name();
  printSwizzle(OS, Op.AddressSwizzle);
  OS << ']';
}

static void printDestination(raw_ostream &OS, const Operand &Op) {
  OS << Op.name();
  printAddress(OS, Op);
  if (Op.Mask == AllComponents)
    return;
  OS << '.';
  for (unsigned Lane = 0; Lane != NumComponents; ++Lane)
    if (Op.Mask & (1 << Lane))
      OS << ComponentLetters[Lane];
}

static void printSuffix(raw_ostream &OS, StringRef Word) {
  if (!Word.empty())
    OS << '_' << Word;
}

static void printSource(raw_ostream &OS, const Operand &Op) {
  const ModifierSpelling &Spelling =
      modifierSpellings()[to_underlying(Op.Modifier)];
  OS << Spelling.Prefix << Op.name();
  printSuffix(OS, Spelling.Suffix);
  printAddress(OS, Op);
  printSwizzle(OS, Op.Swizzle);
}

static void printDeclared(raw_ostream &OS, const Instruction &I,
                          const Profile &P) {
  printSuffix(OS, textureTypeNames()[to_underlying(I.Texture)]);
  const RegisterFile File = I.Dst.file();
  const bool HasSemantic =
      File == RegisterFile::Output ||
      (File == RegisterFile::Input && P.is(profiles::Vertex | profiles::PS3));
  if (!HasSemantic && I.Meaning == Semantic())
    return;
  printSuffix(OS, usageNames()[to_underlying(I.Meaning.Use)]);
  if (I.Meaning.Index)
    OS << unsigned{I.Meaning.Index};
}

static void printMnemonic(raw_ostream &OS, const Instruction &I,
                          const Profile &P) {
  OS << I.Info->Mnemonic;
  if (I.op() == Opcode::Dcl)
    printDeclared(OS, I, P);
  printSuffix(OS, comparisonNames()[to_underlying(I.Compare)]);
  printSuffix(OS, shiftNames()[I.Shift]);
  printSuffix(OS, I.Saturate ? "sat" : "");
  printSuffix(OS, I.PartialPrecision ? "pp" : "");
  printSuffix(OS, I.Centroid ? "centroid" : "");
}

static void printLiteral(raw_ostream &OS, Opcode Op, uint32_t Bits) {
  if (Op == Opcode::Def)
    printFloat(OS, Bits);
  else if (Op == Opcode::DefB && Bits <= 1)
    OS << (Bits ? "true" : "false");
  else
    OS << static_cast<int32_t>(Bits);
}

static void printInstruction(raw_ostream &OS, const Instruction &I,
                             const Profile &P) {
  if (I.CoIssued)
    OS << '+';
  if (I.isPredicated()) {
    OS << '(';
    printSource(OS, I.Predicate);
    OS << ") ";
  }
  printMnemonic(OS, I, P);
  if (!I.Info->Operands.empty())
    OS << ' ';
  llvm::ListSeparator Comma;
  if (I.Info->hasDestination())
    printDestination(OS << Comma, I.Dst);
  for (unsigned N = 0, E = I.Info->numSources(); N != E; ++N)
    printSource(OS << Comma, I.Src[N]);
  for (unsigned N = 0, E = I.Info->numLiterals(); N != E; ++N)
    printLiteral(OS << Comma, I.op(), I.Literals[N]);
  OS << '\n';
}

static void printHeader(raw_ostream &OS, ArrayRef<uint8_t> Bytes) {
  Expected<ConstantTable> Table = readConstantTable(Bytes, /*Details=*/true);
  if (!Table) {
    OS << "// The constant table is damaged: " << toString(Table.takeError())
       << '\n';
    return;
  }
  OS << "// " << container::CreatorTitle;
  llvm::printEscapedString(Table->Creator, OS);
  OS << '\n';
  printConstantTable(OS, *Table);
}

static bool opensBlock(Opcode Op) {
  return llvm::is_contained(
      {Opcode::If, Opcode::IfCompare, Opcode::Else, Opcode::Loop, Opcode::Rep},
      Op);
}

static bool closesBlock(Opcode Op) {
  return llvm::is_contained(
      {Opcode::Else, Opcode::EndIf, Opcode::EndLoop, Opcode::EndRep}, Op);
}

Error d3dbc::disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                         InstructionStarts *Starts) {
  Expected<Program> Shader = decode(Bytes);
  if (!Shader)
    return Shader.takeError();
  if (!Shader->ConstantTable.empty())
    printHeader(OS, Shader->ConstantTable);
  OS << Shader->Version->Name << '\n';

  // Without a limit the listing of a deep shader would be quadratic in size.
  constexpr unsigned MaxIndent = 32;
  unsigned Depth = 0;
  for (const Instruction &I : Shader->Instructions) {
    if (Depth != 0 && closesBlock(I.op()))
      --Depth;
    if (Starts)
      Starts->push_back(OS.tell());
    OS.indent(2 * std::min(Depth, MaxIndent));
    printInstruction(OS, I, *Shader->Version);
    if (opensBlock(I.op()))
      ++Depth;
  }
  return Error::success();
}
