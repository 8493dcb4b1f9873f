//===- Decoder.cpp - Decodes DXBC tokens ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decodes the tokens of a DXBC code part into statements and operands, and
/// checks their form.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "shaderopt/Frontends/DXBC.h"
#include "shaderopt/Support/Error.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace shaderopt::dxbc {

/// Decodes one instruction after another. A read past the end of an instruction
/// gives zero and is reported afterwards, which keeps each step free of checks.
class Decoder {
public:
  explicit Decoder(Program &P) : P(P) {}

  /// Decodes the instruction that starts \p Rest.
  Error decode(ArrayRef<ulittle32_t> Rest, Statement &I);

private:
  Error delimit(ArrayRef<ulittle32_t> Rest, Statement &I);
  void decodeData(Statement &I);
  void decodeMessage(Statement &I);
  void decodeExtensions(Statement &I);
  void decodeOperands(Statement &I);
  void decodeWords(Statement &I);
  void decodeOperand(Operand &Op, OperandRole Role, unsigned Depth);
  void decodeComponents(Operand &Op, uint32_t Token);
  void decodeModifiers(Operand &Op, uint32_t Token);
  void decodeIndices(Operand &Op, uint32_t Token, unsigned Depth);

  uint32_t take() {
    if (Next != End)
      return *Next++;
    fail(End, "it is cut short");
    return 0;
  }

  void fail(const ulittle32_t *Where, const char *Why) {
    if (Failure)
      return;
    Failure = Why;
    FailureAt = Where;
  }

  Program &P;
  const ulittle32_t *Next = nullptr, *End = nullptr, *FailureAt = nullptr;
  const char *Failure = nullptr;
};

} // namespace shaderopt::dxbc

void Decoder::decodeComponents(Operand &Op, uint32_t Token) {
  Op.Components = field::ComponentCount.get<ComponentCount>(Token);
  if (Op.Components > ComponentCount::Four)
    return fail(Next - 1, "an operand has an invalid number of components");
  if (Op.Components != ComponentCount::Four) {
    Op.Mask = !Op.isNull();
    return;
  }
  Op.Select = field::Selection.get<Selection>(Token);
  if (Op.Select > Selection::Single)
    return fail(Next - 1, "an operand selects components in an unknown way");
  if (Op.Select == Selection::Mask) {
    Op.Mask = Op.isNull() ? 0 : field::WriteMask.get(Token);
    Op.Swizzle = {0, 1, 2, 3};
    return;
  }
  for (unsigned C = 0; C != NumComponents; ++C) {
    const unsigned Place = Op.Select == Selection::Swizzle ? C : 0;
    Op.Swizzle[C] = field::Swizzle[Place].get(Token);
    Op.Mask |= 1 << Op.Swizzle[C];
  }
}

void Decoder::decodeModifiers(Operand &Op, uint32_t Token) {
  while (field::Extended.get(Token)) {
    Token = take();
    const unsigned Kind = field::ExtensionKind.get(Token);
    if (Kind > OperandModifiers)
      return fail(Next - 1, "an operand has an unknown extension");
    if (Kind != OperandModifiers)
      continue;
    Op.Negate = field::Negate.get(Token);
    Op.Absolute = field::Absolute.get(Token);
    Op.Precision = field::Precision.get(Token);
    Op.NonUniform = field::NonUniform.get(Token);
  }
}

void Decoder::decodeIndices(Operand &Op, uint32_t Token, unsigned Depth) {
  for (unsigned N = 0; N != Op.NumIndices; ++N) {
    const auto Form = field::IndexForm[N].get<IndexForm>(Token);
    if (Form != IndexForm::Relative)
      Op.Values[N] = take();
    if (Form == IndexForm::Immediate)
      continue;
    if (Form != IndexForm::Relative && Form != IndexForm::ImmediateAndRelative)
      return fail(Next - 1, "an index has an unknown form");
    static_assert(MaxIndexDepth == 4, "the message gives it");
    if (Depth == MaxIndexDepth)
      return fail(Next, "its indices nest deeper than the limit of 4");
    auto *Index = new (P.Operands) Operand;
    decodeOperand(*Index, {OperandKind::Signed}, Depth + 1);
    Op.Relative[N] = Index;
  }
}

void Decoder::decodeOperand(Operand &Op, OperandRole Role, unsigned Depth) {
  const ulittle32_t *Start = Next;
  const uint32_t Token = take();
  if (field::RegisterType.get(Token) >= getRegisterTable().size())
    return fail(Start, "an operand has an unknown register type");
  Op.Type = field::RegisterType.get<RegisterType>(Token);
  Op.NumIndices = field::IndexCount.get(Token);
  if (!Role.accepts(Op.Type))
    return fail(Start, "an operand has the wrong type of register");
  if (Role.Kind != OperandKind::Declared &&
      !hasValidIndexCount(Op.Type, Op.NumIndices, P.Model.hasRanges()))
    return fail(Start, "an operand has the wrong number of indices");
  decodeComponents(Op, Token);
  decodeModifiers(Op, Token);
  if (!Op.isImmediate())
    return decodeIndices(Op, Token, Depth);
  for (unsigned N = 0, Count = Op.numImmediateWords(); N != Count; ++N)
    Op.Values[N] = take();
  if (Op.Type == RegisterType::Immediate64 &&
      Op.Components != ComponentCount::Four)
    Op.Swizzle = {0, 1, 0, 1};
}

void Decoder::decodeOperands(Statement &I) {
  const unsigned Count = I.Info->Operands.size();
  auto *Operands = P.Operands.Allocate<Operand>(Count);
  for (unsigned N = 0; N != Count; ++N)
    decodeOperand(*new (Operands + N) Operand,
                  {I.Info->kind(N), N < I.Info->NumResults}, 0);
  I.Operands = ArrayRef(Operands, Count);
}

void Decoder::decodeExtensions(Statement &I) {
  for (uint32_t Token = I.Tokens.front(); field::Extended.get(Token);) {
    Token = take();
    const unsigned Kind = field::ExtensionKind.get(Token);
    if (Kind > I.Extensions.size())
      return fail(Next - 1, "it has an unknown extension");
    if (Kind != 0)
      I.Extensions[Kind - 1] = Token;
  }
}

void Decoder::decodeWords(Statement &I) {
  I.Words = ArrayRef(Next, End);
  size_t Needed = I.Info->NumWords;
  if (I.Info->IsBinding && P.Model.hasRanges())
    Needed += I.opcode() == Opcode::DclConstantBuffer ? 2 : 1;
  if (I.Words.size() >= Needed && I.opcode() == Opcode::DclFunctionTable)
    Needed += I.Words[Needed - 1];
  if (I.Words.size() >= Needed && I.opcode() == Opcode::DclInterface)
    Needed += field::TableCount.get(I.Words[Needed - 1]);
  if (I.Words.size() < Needed)
    return fail(End, "it is cut short");
  // fxc leaves a spare word after some instructions.
  I.Words = I.Words.take_front(Needed);
}

void Decoder::decodeMessage(Statement &I) {
  const uint32_t Count = I.Words[MessageOperandCount];
  const uint64_t OperandWords = I.Words[MessageOperandWords];
  const uint64_t TextWords =
      divideCeil(uint64_t(I.Words[MessageLength]), sizeof(uint32_t));
  if (Count > OperandWords ||
      NumMessageWords + OperandWords + TextWords > I.Words.size())
    return fail(End, "it is cut short");
  Next += NumMessageWords;
  auto *Operands = P.Operands.Allocate<Operand>(Count);
  for (unsigned N = 0; N != Count; ++N)
    decodeOperand(*new (Operands + N) Operand, {OperandKind::Any}, 0);
  I.Operands = ArrayRef(Operands, Count);
}

void Decoder::decodeData(Statement &I) {
  I.Words = ArrayRef(Next, End);
  const auto Class = I.get<DataClass>(field::DataClass);
  if (Class == DataClass::ImmediateConstants) {
    if (I.Words.size() % NumComponents != 0)
      fail(End, "its last row is cut short");
    return;
  }
  I.Info = &getInfo(Opcode::Tokens);
  if (Class != DataClass::Message || I.Words.size() < NumMessageWords)
    return;
  const uint32_t ID = I.Words[MessageID];
  if (ID != PrintfMessageID && ID != ErrorfMessageID)
    return;
  I.Info = &getInfo(ID == PrintfMessageID ? Opcode::Printf : Opcode::Errorf);
  decodeMessage(I);
}

/// Finds the instruction's row and its end.
Error Decoder::delimit(ArrayRef<ulittle32_t> Rest, Statement &I) {
  const uint32_t Token = Rest.front();
  I.Info = findInstruction(field::Opcode.get(Token));
  if (!I.Info)
    return errorAt(P.offsetOf(Rest.data()), "unknown opcode {0}",
                   field::Opcode.get(Token));
  Next = Rest.begin() + 1;
  uint32_t Length = field::Length.get(Token);
  // What may be too long for the field has its length in the next word.
  const bool HasList = I.opcode() == Opcode::DclFunctionTable ||
                       I.opcode() == Opcode::DclInterface;
  const bool IsLong =
      I.opcode() == DataOpcode || (HasList && field::Extended.get(Token));
  if (IsLong)
    Length = Rest.size() > 1 ? Next++->value() : 0;
  if (Length <= unsigned(IsLong) || Length > Rest.size())
    return errorAt(P.offsetOf(Rest.data()),
                   "'{0}' has a length of {1} words, with {2} left in the code",
                   I.Info->Mnemonic, Length, Rest.size());
  I.Tokens = Rest.take_front(Length);
  End = I.Tokens.end();
  if (!IsLong)
    decodeExtensions(I);
  return Error::success();
}

Error Decoder::decode(ArrayRef<ulittle32_t> Rest, Statement &I) {
  if (Error E = delimit(Rest, I))
    return E;
  if (I.opcode() == DataOpcode) {
    decodeData(I);
  } else if (I.opcode() == Opcode::FCall) {
    // Only here does a literal come before the operand.
    I.Words = ArrayRef(Next, Next != End);
    take();
    decodeOperands(I);
  } else {
    decodeOperands(I);
    decodeWords(I);
  }
  if (Failure)
    return errorAt(P.offsetOf(FailureAt), "damaged '{0}': {1}",
                   I.Info->Mnemonic, Failure);
  return Error::success();
}

int Statement::texelOffset(unsigned Axis) const {
  const Field F = field::TexelOffset[Axis];
  return SignExtend32(F.get(extension(InstructionExtension::TexelOffsets)),
                      F.Width);
}

StringRef Statement::message() const {
  const ulittle32_t *Text =
      Words.data() + NumMessageWords + Words[MessageOperandWords];
  return {reinterpret_cast<const char *>(Text), Words[MessageLength]};
}

uint64_t Program::offsetOf(const ulittle32_t *Token) const {
  return Code.fileOffset(reinterpret_cast<const uint8_t *>(Token) -
                         Code.bytes().data());
}

Error Program::decode(const ByteReader &Part) {
  Code = Part;
  ArrayRef<ulittle32_t> Rest;
  if (Error E = Part.array<ulittle32_t>(0, NumHeaderWords, "the code's header")
                    .moveInto(Rest))
    return E;
  Model = {field::ProgramKind.get<ProgramKind>(Rest[0]),
           field::MajorVersion.get<uint8_t>(Rest[0]),
           field::MinorVersion.get<uint8_t>(Rest[0])};
  if (!Model.isKnown())
    return errorAt(Part.fileOffset(),
                   "unknown stage or shader model in the version token {0:x}",
                   Rest[0].value());
  if (Rest[1] < NumHeaderWords)
    return errorAt(offsetOf(&Rest[1]), "the code is shorter than its header");
  if (Error E = Part.array<ulittle32_t>(0, Rest[1], "the code").moveInto(Rest))
    return E;

  constexpr unsigned TypicalLength = 5;
  Instructions.reserve(Rest.size() / TypicalLength);
  Decoder D(*this);
  for (Rest = Rest.drop_front(NumHeaderWords); !Rest.empty();
       Rest = Rest.drop_front(Instructions.back().Tokens.size()))
    if (Error E = D.decode(Rest, Instructions.emplace_back()))
      return E;
  return Error::success();
}

static Error explainMissingCode(const container::Container &File) {
  static constexpr std::pair<StringRef, StringRef> Contents[] = {
      {"DXIL", "DXIL, not DXBC"},
      {"FX10", "a compiled effect without any shader"},
      {"LIBF", "a library for the HLSL linker; link it into a shader first"},
      {"RTS0", "only a root signature, and no code"}};
  for (const auto &[Name, What] : Contents)
    if (File.find(Name))
      return makeError("this container holds {0}", What);
  return makeError("this container holds no code");
}

Error ShaderFile::read(ArrayRef<uint8_t> Bytes) {
  if (Error E = container::Container::parse(Bytes).moveInto(Parts))
    return E;
  const container::Part *Found = Parts.findAny({CodePart, OldCodePart});
  if (!Found)
    return explainMissingCode(Parts);
  CodePartName = Found->Name;
  for (const container::SignatureKind Kind : SignatureKinds)
    if (Error E = readSignature(Parts, Kind).moveInto(Sigs[Kind]))
      return E;
  return Code.decode(Found->Data);
}

Extent dxbc::measure(ArrayRef<uint8_t> Bytes) {
  return container::Container::measure(Bytes, {CodePart, OldCodePart});
}

Error dxbc::checkSyntax(ArrayRef<uint8_t> Bytes) {
  return ShaderFile().read(Bytes);
}

bool dxbc::recognize(ArrayRef<uint8_t> Bytes) {
  if (!container::Container::recognize(Bytes))
    return false;
  const std::optional<container::Container> File =
      expectedToOptional(container::Container::parse(Bytes));
  return !File || !File->findAny({"DXIL", "ILDB"});
}
