//===- Disassembler.cpp - SPIR-V as text ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names a module's ids, and prints its instructions from the grammar.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// The column at which opcodes start.
static constexpr size_t OpcodeColumn = 15;

/// A longer name gives way to the id's number. Names of types contain those of
/// their elements, so without a limit they grow with the nesting.
static constexpr size_t MaxNameLength = 256;

/// Prints the form that keeps every bit: an infinity or a NaN has the exponent
/// above the largest, and a denormal is normalised.
static void printHexFloat(raw_ostream &OS, const fltSemantics &Format,
                          uint64_t Bits) {
  const unsigned Width = APFloat::getSizeInBits(Format);
  const unsigned FractionBits = APFloat::semanticsPrecision(Format) - 1;
  if (Bits >> (Width - 1) & 1)
    OS << '-';
  Bits &= maskTrailingOnes<uint64_t>(Width - 1);
  if (Bits == 0) {
    OS << "0x0p+0";
    return;
  }
  int Exponent = static_cast<int>(Bits >> FractionBits);
  if (Exponent == 0) {
    const unsigned Shift = FractionBits - Log2_64(Bits);
    Bits <<= Shift;
    Exponent = 1 - static_cast<int>(Shift);
  }
  OS << "0x1";
  uint64_t Fraction = Bits << (64 - FractionBits);
  if (Fraction)
    OS << '.';
  for (; Fraction; Fraction <<= 4)
    OS << hexdigit(Fraction >> 60, /*LowerCase=*/true);
  OS << format("p%+d", Exponent - APFloat::semanticsMaxExponent(Format));
}

static void printFloat(raw_ostream &OS, const fltSemantics &Format,
                       uint64_t Bits) {
  const unsigned Width = APFloat::getSizeInBits(Format);
  const APFloat Value(Format, APInt(Width, Bits, false, true));
  if (Width < 32 || !(Value.isNormal() || Value.isZero())) {
    printHexFloat(OS, Format, Bits);
    return;
  }
  const int Digits = Width == 32 ? std::numeric_limits<float>::max_digits10
                                 : std::numeric_limits<double>::max_digits10;
  SmallString<32> Text;
  raw_svector_ostream(Text) << format("%.*g", Digits, Value.convertToDouble());
  // The host program may have chosen a locale with a decimal comma.
  replace(Text, ',', '.');
  OS << Text;
}

static void printNumber(raw_ostream &OS, const ParsedOperand &Number) {
  const ParsedInstruction &Type = *Number.NumberType;
  const uint64_t Bits = decodeNumber(Number.Words);
  const unsigned Width = Type.operands()[0];
  if (Type.opcode() == Op::OpTypeInt) {
    if (Type.operands()[1])
      OS << SignExtend64(Bits, Width);
    else
      OS << (Bits & maskTrailingOnes<uint64_t>(Width));
  } else if (const fltSemantics *Format = getFloatFormat(Type.operands())) {
    printFloat(OS, *Format, Bits);
  } else {
    // The assembler's syntax for a raw word.
    ListSeparator Space(" ");
    for (const uint32_t Word : Number.Words)
      OS << Space << '!' << Word;
  }
}

static void printString(raw_ostream &OS, StringRef Text) {
  OS << '"';
  for (const char C : Text) {
    if (C == '"' || C == '\\')
      OS << '\\';
    OS << C;
  }
  OS << '"';
}

static void printMask(raw_ostream &OS, OperandKind Kind, uint32_t Mask) {
  if (Mask == 0)
    OS << (findEnumerant(Kind, 0) ? enumerantName(Kind, 0) : "!0");
  for (ListSeparator Bar("|"); Mask; Mask &= Mask - 1)
    OS << Bar << enumerantName(Kind, Mask & -Mask);
}

static StringRef scalarName(const ParsedInstruction &Type) {
  const bool IsFloat = Type.opcode() == Op::OpTypeFloat;
  const bool IsSigned = !IsFloat && Type.operands()[1];
  const auto Choose = [&](StringRef Float, StringRef Unsigned) {
    return IsFloat ? Float : Unsigned.drop_front(IsSigned);
  };
  switch (Type.operands()[0]) {
  case 8:
    return Choose("fp8", "uchar");
  case 16:
    return Choose("half", "ushort");
  case 32:
    return Choose("float", "uint");
  case 64:
    return Choose("double", "ulong");
  default:
    return {};
  }
}

/// Prints GLSL's name for a built-in of Vulkan 1.0's shaders.
static void printBuiltInName(raw_ostream &OS, uint32_t Value) {
  using spv::BuiltIn;
  const auto Which = BuiltIn(Value);
  if (Which > BuiltIn::LocalInvocationIndex && Which != BuiltIn::VertexIndex &&
      Which != BuiltIn::InstanceIndex)
    return;
  StringRef Name = enumerantName(OperandKind::BuiltIn, Value);
  const StringRef Suffix = Name.consume_back("Id") ? "ID" : "";
  OS << "gl_";
  if (const size_t At = Name.find("group"); At != StringRef::npos) {
    OS << Name.take_front(At) << 'G';
    Name = Name.drop_front(At + 1);
  }
  OS << Name << Suffix;
}

namespace {

class Disassembler {
public:
  explicit Disassembler(const Binary &Module)
      : Module(Module), Names(Module.instructions().size()) {}

  Error print(raw_ostream &OS, InstructionStarts *Starts);
  std::vector<std::string> printLines();

private:
  Error checkInstructionSets() const;
  void nameIds();
  void describe(raw_ostream &OS, const ParsedInstruction &I);
  void setName(uint32_t Id, std::string Name);
  void printId(raw_ostream &OS, uint32_t Id) const;
  void printOperand(raw_ostream &OS, const ParsedOperand &Operand) const;
  void printInstruction(raw_ostream &OS, const ParsedInstruction &I);

  const Binary &Module;
  /// The name of each instruction's result; empty if its number serves.
  std::vector<StringRef> Names;
  /// Each name in use, with the next suffix to try for a duplicate.
  StringMap<unsigned> Taken;
  SmallVector<ParsedOperand, 16> Operands;
};

} // namespace

/// The assembler wants instructions by name, unless they are non-semantic.
Error Disassembler::checkInstructionSets() const {
  for (const ParsedInstruction &I : Module.instructions()) {
    if (I.opcode() != Op::OpExtInstImport)
      continue;
    const std::string Name = decodeString(I.operands());
    if (getInstructionSet(Name).empty() &&
        !StringRef(Name).starts_with(NonSemanticPrefix))
      return Module.at(I, makeError("unknown instruction set '{0}'", Name));
  }
  return Error::success();
}

void Disassembler::setName(uint32_t Id, std::string Name) {
  const ParsedInstruction *I = Module.definition(Id);
  if (!I || !Names[Module.indexOf(*I)].empty() || Name.empty() ||
      Name.size() > MaxNameLength)
    return;
  for (char &C : Name)
    C = isAlnum(C) ? C : '_';
  // Numbers stand for the ids that have no name.
  if (all_of(Name, isDigit))
    Name.insert(0, "_");
  auto [Entry, IsNew] = Taken.try_emplace(Name, 0);
  for (unsigned &Suffix = Entry->second; !IsNew; ++Suffix)
    std::tie(Entry, IsNew) = Taken.try_emplace(Name + '_' + utostr(Suffix), 0);
  Names[Module.indexOf(*I)] = Entry->first();
}

/// Prints the name that a type or a constant gets from what it is.
void Disassembler::describe(raw_ostream &OS, const ParsedInstruction &I) {
  const ArrayRef<uint32_t> Words = I.operands();
  switch (I.opcode()) {
  case Op::OpTypeVoid:
  case Op::OpTypeBool:
    OS << I.Info->name().drop_front(strlen("OpType")).lower();
    break;
  case Op::OpConstantTrue:
  case Op::OpConstantFalse:
    OS << I.Info->name().drop_front(strlen("OpConstant")).lower();
    break;
  case Op::OpTypeInt:
  case Op::OpTypeFloat:
    OS << scalarName(I);
    break;
  case Op::OpTypeVector:
    printId(OS << 'v' << Words[1], Words[0]);
    break;
  case Op::OpTypeMatrix:
    printId(OS << "mat" << Words[1], Words[0]);
    break;
  case Op::OpTypeArray:
    printId(OS << "_arr_", Words[0]);
    printId(OS << '_', Words[1]);
    break;
  case Op::OpTypeRuntimeArray:
    printId(OS << "_runtimearr_", Words[0]);
    break;
  case Op::OpTypePointer:
    OS << "_ptr_" << enumerantName(OperandKind::StorageClass, Words[0]);
    printId(OS << '_', Words[1]);
    break;
  case Op::OpTypeStruct:
    OS << "_struct_" << I.Result;
    break;
  case Op::OpConstant: {
    Module.decodeOperands(I, Operands);
    SmallString<32> Number;
    raw_svector_ostream NumberOS(Number);
    printNumber(NumberOS, Operands[0]);
    replace(Number, '-', 'n');
    printId(OS, I.ResultType);
    OS << '_' << Number;
    break;
  }
  default:
    break;
  }
}

void Disassembler::nameIds() {
  for (const ParsedInstruction &I : Module.instructions()) {
    const ArrayRef<uint32_t> Words = I.operands();
    std::string Name;
    raw_string_ostream OS(Name);
    uint32_t Id = I.Result;
    if (I.opcode() == Op::OpName) {
      Id = Words[0];
      OS << decodeString(Words.drop_front());
    } else if (I.opcode() == Op::OpDecorate &&
               spv::Decoration(Words[1]) == spv::Decoration::BuiltIn) {
      Id = Words[0];
      printBuiltInName(OS, Words[2]);
    } else {
      describe(OS, I);
    }
    setName(Id, std::move(Name));
  }
}

void Disassembler::printId(raw_ostream &OS, uint32_t Id) const {
  const ParsedInstruction *I = Module.definition(Id);
  if (I && !Names[Module.indexOf(*I)].empty())
    OS << Names[Module.indexOf(*I)];
  else
    OS << Id;
}

void Disassembler::printOperand(raw_ostream &OS,
                                const ParsedOperand &Operand) const {
  const OperandCategory Category = operandCategory(Operand.Kind);
  if (Category == OperandCategory::Id)
    printId(OS << '%', Operand.Words[0]);
  else if (Category == OperandCategory::BitEnum)
    printMask(OS, Operand.Kind, Operand.Words[0]);
  else if (Operand.Kind == OperandKind::LiteralSpecConstantOpInteger)
    OS << Operand.Entry->name().drop_front(strlen("Op"));
  else if (Operand.Entry)
    OS << Operand.Entry->name();
  else if (Operand.NumberType)
    printNumber(OS, Operand);
  else if (Operand.Kind == OperandKind::LiteralString)
    printString(OS, decodeString(Operand.Words));
  // Older grammars have no enumerator for this kind.
  else if (operandKindName(Operand.Kind) == "LiteralFloat")
    printFloat(OS, APFloat::IEEEsingle(), Operand.Words[0]);
  else
    OS << Operand.Words[0];
}

void Disassembler::printInstruction(raw_ostream &OS,
                                    const ParsedInstruction &I) {
  SmallString<32> Result;
  if (I.Result) {
    raw_svector_ostream ResultOS(Result);
    printId(ResultOS << '%', I.Result);
    ResultOS << " = ";
  }
  OS << right_justify(Result, OpcodeColumn) << I.Info->name();
  if (I.ResultType)
    printId(OS << " %", I.ResultType);
  Module.decodeOperands(I, Operands);
  for (const ParsedOperand &Operand : Operands)
    printOperand(OS << ' ', Operand);
  OS << '\n';
}

Error Disassembler::print(raw_ostream &OS, InstructionStarts *Starts) {
  if (Error E = checkInstructionSets())
    return E;
  nameIds();
  OS << "; SPIR-V\n; Version: " << majorVersion(Module.version()) << '.'
     << minorVersion(Module.version())
     << "\n; Generator: " << format_hex(Module.generator(), 10)
     << "\n; Bound: " << Module.bound() << '\n';
  for (const ParsedInstruction &I : Module.instructions()) {
    if (Starts)
      Starts->push_back(OS.tell());
    printInstruction(OS, I);
  }
  return Error::success();
}

std::vector<std::string> Disassembler::printLines() {
  std::vector<std::string> Lines = {formatv("; Version: {0}.{1}",
                                            majorVersion(Module.version()),
                                            minorVersion(Module.version()))};
  for (const ParsedInstruction &I : Module.instructions()) {
    SmallString<128> Line;
    raw_svector_ostream OS(Line);
    printInstruction(OS, I);
    Lines.push_back(Line.str().trim().str());
  }
  return Lines;
}

Expected<std::vector<std::string>>
spirv::disassembleLines(ArrayRef<uint32_t> Words) {
  Expected<Binary> Module = Binary::parse(Words);
  if (!Module)
    return Module.takeError();
  return Disassembler(*Module).printLines();
}

Error spirv::disassemble(ArrayRef<uint8_t> Bytes, raw_ostream &OS,
                         InstructionStarts *Starts) {
  Expected<Binary> Module = Binary::parse(Bytes);
  if (!Module)
    return Module.takeError();
  return Disassembler(*Module).print(OS, Starts);
}
