//===- InstructionPrinter.cpp - Prints one instruction --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints one instruction.
///
//===----------------------------------------------------------------------===//

#include "InstructionText.h"
#include "Spellings.h"
#include "shaderopt/Support/FloatText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

/// fxc prints floats with this many decimals.
static constexpr unsigned Decimals = 6;
static constexpr unsigned HexWordWidth = 10;

static void printWord(raw_ostream &OS, uint32_t Word, OperandKind Kind) {
  // fxc turns to hexadecimal beyond this.
  constexpr int32_t MaxDecimal = 10000;
  const auto Signed = static_cast<int32_t>(Word);
  if (Kind == OperandKind::Float ||
      (Kind == OperandKind::Any && std::isnormal(bit_cast<float>(Word))))
    printFloat(OS, Word, Decimals);
  else if (Signed >= -MaxDecimal && Signed <= MaxDecimal)
    OS << Signed;
  else
    OS << format_hex(Word, HexWordWidth);
}

static void printImmediate(raw_ostream &OS, const Operand &Op,
                           OperandKind Kind) {
  const ArrayRef<uint32_t> Words(Op.Values.data(), Op.numImmediateWords());
  // fxc leaves out the spaces where the type is not known.
  ListSeparator Comma(Kind == OperandKind::Any ? "," : ", ");
  OS << getInfo(Op.Type).Spelling << '(';
  if (Op.Type == RegisterType::Immediate32) {
    for (const uint32_t Word : Words)
      printWord(OS << Comma, Word, Kind);
  } else {
    for (unsigned N = 0; N != Words.size(); N += 2) {
      printDouble(OS << Comma, Make_64(Words[N + 1], Words[N]), Decimals);
      OS << 'l';
    }
  }
  OS << ')';
}

static void printMask(raw_ostream &OS, unsigned Mask) {
  for (unsigned C = 0; C != NumComponents; ++C)
    if (Mask >> C & 1)
      OS << ComponentLetters[C];
}

static void printComponents(raw_ostream &OS, const Operand &Op) {
  if (Op.Components != ComponentCount::Four || !Op.Mask)
    return;
  OS << '.';
  if (Op.Select != Selection::Swizzle)
    return printMask(OS, Op.Mask);
  for (const uint8_t C : Op.Swizzle)
    OS << ComponentLetters[C];
}

/// Whether the first index joins the name, as in `r0` but not `v[3][0]`.
static bool joinsFirstIndex(const Operand &Op) {
  switch (Op.Type) {
  case RegisterType::ImmediateConstants:
  case RegisterType::InputControlPoint:
  case RegisterType::OutputControlPoint:
  case RegisterType::This:
    return false;
  case RegisterType::Input:
    return Op.NumIndices == 1 && !Op.Relative[0];
  default:
    return !Op.Relative[0];
  }
}

namespace {

class Printer {
public:
  Printer(raw_ostream &OS, const Statement &I, Version Model)
      : OS(OS), I(I), Model(Model) {}

  void print();

private:
  void printRegister(const Operand &Op);
  void printOperand(const Operand &Op, OperandKind Kind);
  void printBinding();
  void printReturnTypes(Field First, uint32_t Token);
  void printExtensionValues();
  void printMnemonic();
  void printGlobalFlags();
  void printConstants();
  void printMessage();
  void printList(StringRef Prefix);
  void printField(char Letter);
  void printSyntax();

  raw_ostream &OS;
  const Statement &I;
  Version Model;
};

} // namespace

void Printer::printRegister(const Operand &Op) {
  const StringRef Name = getInfo(Op.Type).Spelling;
  OS << (Model.hasRanges() && isBindable(Op.Type) ? Name.upper() : Name.str());
  for (unsigned N = 0; N != Op.NumIndices; ++N) {
    if (N == 0 && joinsFirstIndex(Op)) {
      OS << Op.Values[N];
    } else if (Op.Relative[N]) {
      OS << '[';
      printOperand(*Op.Relative[N], OperandKind::Signed);
      OS << " + " << static_cast<int32_t>(Op.Values[N]) << ']';
    } else {
      OS << '[' << Op.Values[N] << ']';
    }
  }
}

void Printer::printOperand(const Operand &Op, OperandKind Kind) {
  OS << (Op.Negate ? "-" : "") << (Op.Absolute ? "|" : "");
  if (Op.isImmediate()) {
    printImmediate(OS, Op, Kind);
  } else {
    printRegister(Op);
    printComponents(OS, Op);
  }
  if (Op.Precision) {
    printName(OS << " {", getPrecisionNames(), Op.Precision);
    OS << '}';
  }
  OS << (Op.NonUniform ? " { nonuniform }" : "") << (Op.Absolute ? "|" : "");
}

void Printer::printBinding() {
  const Operand &Op = I.Operands.front();
  if (!Model.hasRanges())
    return printRegister(Op);
  OS << getInfo(Op.Type).Spelling.upper() << Op.Values[0] << '[' << Op.Values[1]
     << ':';
  if (Op.Values[2] == UnboundedRange)
    OS << "*]";
  else
    OS << Op.Values[2] << ']';
  if (I.opcode() == Opcode::DclConstantBuffer)
    OS << '[' << I.Words.front() << ']';
}

void Printer::printReturnTypes(Field First, uint32_t Token) {
  for (unsigned C = 0; C != NumComponents; ++C)
    printName(OS << (C ? ',' : '('), getReturnTypeNames(), First[C].get(Token));
  OS << ')';
}

void Printer::printExtensionValues() {
  if (I.extension(InstructionExtension::TexelOffsets))
    OS << '(' << I.texelOffset(0) << ',' << I.texelOffset(1) << ','
       << I.texelOffset(2) << ')';
  if (const uint32_t Hint = I.extension(InstructionExtension::Dimension)) {
    printName(OS << '(', getDimensionNames(), field::HintDimension.get(Hint));
    if (const uint32_t Stride = field::HintStride.get(Hint))
      OS << ", stride=" << Stride;
    OS << ')';
  }
  if (const uint32_t Hint = I.extension(InstructionExtension::ReturnTypes))
    printReturnTypes(field::HintReturnType, Hint);
}

void Printer::printMnemonic() {
  OS << I.Info->Mnemonic;
  if (I.Info->takes(SuffixSet::Texture))
    printName(OS << '_', getDimensionNames(), I.get(field::Dimension));
  if (I.opcode() == Opcode::DclResource &&
      isMultisampled(I.get<ViewDimension>(field::Dimension)))
    OS << '(' << I.get(field::SampleCount) << ')';
  if (I.extension(InstructionExtension::TexelOffsets))
    OS << "_aoffimmi";
  if (I.extension(InstructionExtension::Dimension))
    OS << "_indexable";
  printExtensionValues();
  for (const Suffix &S : getSuffixes())
    if (I.Info->takes(S.Set) && I.get(S.Bits) == S.Value)
      OS << '_' << S.Text;

  const unsigned Precise = I.Info->Syntax.empty() ? I.get(field::Precise) : 0;
  if (Precise == AllComponents) {
    OS << " [precise]";
  } else if (Precise) {
    printMask(OS << " [precise(", Precise);
    OS << ")]";
  }
}

void Printer::printGlobalFlags() {
  ListSeparator Bar(" | ");
  for (unsigned Bit = 0; Bit != field::GlobalFlags.Width; ++Bit)
    if (I.get(field::GlobalFlags) >> Bit & 1)
      printName(OS << Bar, getGlobalFlagNames(), Bit);
}

void Printer::printConstants() {
  const unsigned Indent = I.Info->Mnemonic.size() + StringRef(" { ").size();
  for (auto [N, Word] : enumerate(I.Words)) {
    if (N % NumComponents != 0)
      OS << ", ";
    else if (N == 0)
      OS << "{ ";
    else
      (OS << ",\n").indent(Indent) << "{ ";
    printWord(OS, Word, OperandKind::Any);
    if ((N + 1) % NumComponents == 0)
      OS << '}';
  }
}

void Printer::printMessage() {
  printEscapedString(I.message(), OS << '"');
  OS << '"';
  for (const Operand &Op : I.Operands) {
    OS << ", ";
    printOperand(Op, OperandKind::Any);
  }
}

void Printer::printList(StringRef Prefix) {
  ListSeparator Comma;
  for (const uint32_t ID : I.list())
    OS << Comma << Prefix << ID;
}

void dxbc::printTokenList(raw_ostream &OS, const Statement &I) {
  ListSeparator Comma;
  for (const uint32_t Token : I.Tokens)
    OS << Comma << format_hex(Token, HexWordWidth);
}

void Printer::printField(char Letter) {
  switch (static_cast<FieldKind>(Letter)) {
  case FieldKind::Operand:
    return printOperand(I.Operands.front(), OperandKind::Declared);
  case FieldKind::Binding:
    return printBinding();
  case FieldKind::ReturnTypes:
    return printReturnTypes(field::ReturnType, I.Words.front());
  case FieldKind::GlobalFlags:
    return printGlobalFlags();
  case FieldKind::Float:
    return printFloat(OS, I.Words.front(), Decimals);
  case FieldKind::InterfaceCount:
    OS << field::InterfaceCount.get(I.Words[I.Info->NumWords - 1]);
    return;
  case FieldKind::Bodies:
    return printList(getInfo(RegisterType::FunctionBody).Spelling);
  case FieldKind::Tables:
    return printList(getInfo(RegisterType::FunctionTable).Spelling);
  case FieldKind::Constants:
    return printConstants();
  case FieldKind::Message:
    return printMessage();
  case FieldKind::Tokens:
    return printTokenList(OS, I);
  }
  if (const Keywords *Field = findKeywords(Letter))
    printName(OS, Field->Names,
              Field->Bits.get(Field->InWord ? I.Words[0] : I.Tokens[0]));
  else
    OS << I.Words[Letter - '0'];
}

void Printer::printSyntax() {
  const StringRef Syntax = I.Info->Syntax;
  OS << ' ';
  for (size_t N = 0; N != Syntax.size(); ++N)
    if (Syntax[N] == '$')
      printField(Syntax[++N]);
    else
      OS << Syntax[N];
  if (I.Info->IsBinding && Model.hasRanges())
    OS << ", space=" << I.Words.back();
}

void Printer::print() {
  printMnemonic();
  if (!I.Info->Syntax.empty())
    return printSyntax();
  for (auto [N, Op] : enumerate(I.Operands)) {
    OS << (N ? ", " : " ");
    printOperand(Op, I.Info->kind(N));
  }
}

void dxbc::printInstruction(raw_ostream &OS, const Statement &I,
                            Version Model) {
  Printer(OS, I, Model).print();
}
