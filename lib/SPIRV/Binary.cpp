//===- Binary.cpp - A checked SPIR-V module -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks a module's header, splits it into instructions, and matches their
/// operands with the grammar.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Binary.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

static constexpr uint32_t OldestVersion = makeVersion(1, 0);
static constexpr uint32_t NewestVersion = makeVersion(1, 6);

static Error atWord(size_t Offset, Error Cause) {
  return atPlace({Offset * sizeof(uint32_t)}, "word " + Twine(Offset),
                 std::move(Cause));
}

template <typename... Ts>
static Error errorAtWord(size_t Offset, ErrorFormat Format, Ts &&...Args) {
  return atWord(Offset, makeError(Format, std::forward<Ts>(Args)...));
}

size_t spirv::stringWords(ArrayRef<uint32_t> Words) {
  // The last word is padded with zeros, so its top byte is one.
  return find_if(Words, [](uint32_t W) { return W >> 24 == 0; }) -
         Words.begin() + 1;
}

std::string spirv::decodeString(ArrayRef<uint32_t> Words) {
  std::string Text;
  for (const uint32_t Word : Words) {
    for (unsigned Shift = 0; Shift < 32; Shift += 8) {
      const char C = static_cast<char>(Word >> Shift);
      if (!C)
        return Text;
      Text += C;
    }
  }
  return Text;
}

void spirv::appendString(SmallVectorImpl<uint32_t> &Words, StringRef Text) {
  Text = Text.take_front(Text.find('\0'));
  for (; Text.size() >= sizeof(uint32_t);
       Text = Text.drop_front(sizeof(uint32_t)))
    Words.push_back(support::endian::read32le(Text.data()));
  uint32_t Last = 0;
  for (const uint8_t Byte : reverse(Text))
    Last = Last << CHAR_BIT | Byte;
  Words.push_back(Last);
}

static bool isString(ArrayRef<uint32_t> Words, StringRef Text) {
  if (Words.size() != Text.size() / 4 + 1)
    return false;
  for (size_t I = 0; I <= Text.size(); ++I)
    if (static_cast<char>(Words[I / 4] >> I % 4 * 8) !=
        (I < Text.size() ? Text[I] : 0))
      return false;
  return true;
}

const fltSemantics *spirv::getFloatFormat(ArrayRef<uint32_t> Operands) {
  switch (Operands.size() == 1 ? Operands[0] : 0) {
  case 16:
    return &APFloat::IEEEhalf();
  case 32:
    return &APFloat::IEEEsingle();
  case 64:
    return &APFloat::IEEEdouble();
  default:
    return nullptr;
  }
}

bool spirv::isAnnotation(const ParsedInstruction &I) {
  const StringRef Name = I.Info->name();
  return Name.starts_with("OpDecorate") || Name.starts_with("OpMember") ||
         I.opcode() == spv::Op::OpName;
}

bool spirv::isGLSLSet(const ParsedInstruction &I) {
  return I.opcode() == spv::Op::OpExtInstImport &&
         isString(I.operands(), GLSLSetName);
}

namespace {

/// Matches the words of one instruction with the grammar. It recurses only as
/// deep as the grammar nests.
class OperandDecoder {
public:
  /// The operands go to \p Out, if there is one.
  OperandDecoder(const Binary &Module, const ParsedInstruction &I,
                 SmallVectorImpl<ParsedOperand> *Out)
      : Module(Module), I(I), Rest(I.operands()), Out(Out) {}

  Error decode() {
    if (Error E = decodeList(I.Info->operands()))
      return E;
    if (!Rest.empty())
      return makeError("{0} words follow the last operand", Rest.size());
    return Error::success();
  }

private:
  Error decodeList(ArrayRef<OperandInfo> Operands);
  Error decodeOne(OperandKind Kind);
  Error decodePair(OperandKind First, OperandKind Second);
  Error decodeNumberOfType(uint32_t Type);
  Error decodeEnumerant(OperandKind Kind);
  Error decodeMask(OperandKind Kind);
  Error decodeExtendedInstruction();
  Error decodeSpecOpcode();

  Error take(OperandKind Kind, size_t Size = 1,
             const GrammarEntry *Entry = nullptr,
             const ParsedInstruction *NumberType = nullptr) {
    if (Size > Rest.size())
      return makeError("the instruction ends inside a {0}",
                       operandKindName(Kind));
    if (Out)
      Out->push_back({Kind, Rest.take_front(Size), NumberType, Entry});
    Rest = Rest.drop_front(Size);
    return Error::success();
  }

  const Binary &Module;
  const ParsedInstruction &I;
  ArrayRef<uint32_t> Rest;
  SmallVectorImpl<ParsedOperand> *Out;
};

} // namespace

Error OperandDecoder::decodeList(ArrayRef<OperandInfo> Operands) {
  for (const auto [Kind, Count] : Operands) {
    if (Kind == OperandKind::IdResultType || Kind == OperandKind::IdResult)
      continue;
    if (Rest.empty() && Count == Quantifier::One)
      return makeError("an operand is missing: {0}", operandKindName(Kind));
    while (!Rest.empty()) {
      if (Error E = decodeOne(Kind))
        return E;
      if (Count != Quantifier::Any)
        break;
    }
  }
  return Error::success();
}

Error OperandDecoder::decodeOne(OperandKind Kind) {
  switch (Kind) {
  case OperandKind::IdRef:
  case OperandKind::LiteralInteger:
    return take(Kind);
  case OperandKind::LiteralString:
    return take(Kind, stringWords(Rest));
  case OperandKind::LiteralContextDependentNumber:
    return decodeNumberOfType(I.ResultType);
  case OperandKind::LiteralExtInstInteger:
    return decodeExtendedInstruction();
  case OperandKind::LiteralSpecConstantOpInteger:
    return decodeSpecOpcode();
  case OperandKind::PairIdRefIdRef:
    return decodePair(OperandKind::IdRef, OperandKind::IdRef);
  case OperandKind::PairIdRefLiteralInteger:
    return decodePair(OperandKind::IdRef, OperandKind::LiteralInteger);
  case OperandKind::PairLiteralIntegerIdRef: {
    // A case of a switch, which has the selector's type.
    const ParsedInstruction *Selector = Module.definition(I.operands()[0]);
    if (Error E = decodeNumberOfType(Selector ? Selector->ResultType : 0))
      return E;
    return take(OperandKind::IdRef);
  }
  default:
    break;
  }
  switch (operandCategory(Kind)) {
  case OperandCategory::ValueEnum:
    return decodeEnumerant(Kind);
  case OperandCategory::BitEnum:
    return decodeMask(Kind);
  default:
    return take(Kind);
  }
}

Error OperandDecoder::decodePair(OperandKind First, OperandKind Second) {
  if (Error E = take(First))
    return E;
  return take(Second);
}

Error OperandDecoder::decodeNumberOfType(uint32_t Type) {
  const ParsedInstruction *T = Module.definition(Type);
  // A type that comes first has been checked.
  if (!T || T >= &I ||
      (T->opcode() != spv::Op::OpTypeInt &&
       T->opcode() != spv::Op::OpTypeFloat))
    return makeError("the literal's type is not an integer or a float");
  const uint32_t Width = T->operands()[0];
  if (Width == 0 || Width > 64)
    return makeError("a literal cannot have {0} bits", Width);
  return take(OperandKind::LiteralContextDependentNumber, divideCeil(Width, 32),
              nullptr, T);
}

Error OperandDecoder::decodeEnumerant(OperandKind Kind) {
  const GrammarEntry *Entry = findEnumerant(Kind, Rest[0]);
  // A language that is newer than the headers changes no meaning.
  if (!Entry && Kind == OperandKind::SourceLanguage)
    return take(OperandKind::LiteralInteger);
  if (!Entry)
    return makeError("unknown {0} {1}", operandKindName(Kind), Rest[0]);
  cantFail(take(Kind, 1, Entry));
  return decodeList(Entry->operands());
}

Error OperandDecoder::decodeMask(OperandKind Kind) {
  uint32_t Mask = Rest[0];
  cantFail(take(Kind));
  for (; Mask; Mask &= Mask - 1) {
    const uint32_t Bit = Mask & -Mask;
    const GrammarEntry *Entry = findEnumerant(Kind, Bit);
    if (!Entry)
      return makeError("unknown {0} bit {1:x}", operandKindName(Kind), Bit);
    if (Error E = decodeList(Entry->operands()))
      return E;
  }
  return Error::success();
}

Error OperandDecoder::decodeExtendedInstruction() {
  const ParsedInstruction *Set = Module.definition(I.operands()[0]);
  if (!Set || Set->opcode() != spv::Op::OpExtInstImport)
    return makeError("%{0} is not an instruction set", I.operands()[0]);
  const bool IsGLSL = isGLSLSet(*Set);
  const GrammarEntry *Entry =
      IsGLSL ? findGLSLInstruction(Rest[0])
             : findEntry(getInstructionSet(decodeString(Set->operands())),
                         Rest[0]);
  // Other sets grow, and all their operands are ids.
  if (!Entry && !IsGLSL)
    return take(OperandKind::LiteralExtInstInteger);
  if (!Entry)
    return makeError("unknown instruction {0} of {1}", Rest[0],
                     decodeString(Set->operands()));
  cantFail(take(OperandKind::LiteralExtInstInteger, 1, Entry));
  if (Error E = decodeList(Entry->operands()))
    return E;
  if (!Rest.empty())
    return makeError("{0} has too many operands", Entry->name());
  return Error::success();
}

Error OperandDecoder::decodeSpecOpcode() {
  const GrammarEntry *Entry = findOpcode(spv::Op(Rest[0]));
  // Only ids and integers, so that the operands nest no further.
  const auto IsPlain = [](OperandInfo O) {
    return operandCategory(O.Kind) == OperandCategory::Id ||
           O.Kind == OperandKind::LiteralInteger;
  };
  if (!Entry || !all_of(Entry->operands(), IsPlain))
    return makeError(
        "opcode {0} cannot be the operation of an OpSpecConstantOp", Rest[0]);
  cantFail(take(OperandKind::LiteralSpecConstantOpInteger, 1, Entry));
  return decodeList(Entry->operands());
}

bool Binary::hasMagicNumber(ArrayRef<uint8_t> Bytes) {
  return Bytes.size() >= sizeof(uint32_t) &&
         (support::endian::read32le(Bytes.data()) == spv::MagicNumber ||
          support::endian::read32be(Bytes.data()) == spv::MagicNumber);
}

/// Drops a line end, or a run of one byte, that follows the last function. A
/// module does not give its length, so other bytes there may be a part of it.
static ArrayRef<uint8_t> dropPadding(ArrayRef<uint8_t> Bytes) {
  constexpr uint32_t FunctionEnd =
      1U << spv::WordCountShift | to_underlying(spv::Op::OpFunctionEnd);
  StringRef Module = toStringRef(Bytes);
  if (!Module.consume_back("\r\n"))
    Module = Module.rtrim(Module.back());
  if (Module.empty() || Module.size() % sizeof(uint32_t))
    return Bytes;
  const uint32_t Last =
      support::endian::read32le(Module.end() - sizeof(uint32_t));
  return Last == FunctionEnd || Last == byteswap(FunctionEnd)
             ? arrayRefFromStringRef(Module)
             : Bytes;
}

Expected<Binary> Binary::parse(ArrayRef<uint8_t> Bytes) {
  if (!hasMagicNumber(Bytes))
    return errorAtWord(0, "SPIR-V's magic number is missing");
  Bytes = dropPadding(Bytes);
  const size_t NumWords = Bytes.size() / sizeof(uint32_t);
  if (NumWords < HeaderWords ||
      any_of(
          Bytes.drop_front(NumWords * sizeof(uint32_t)),
          [](uint8_t Byte) { return Byte != 0; }))
    return errorAtWord(NumWords, "the module is cut short");

  Binary Module;
  Module.Words.resize(NumWords);
  memcpy(Module.Words.data(), Bytes.data(), NumWords * sizeof(uint32_t));
  if (Module.Words[0] != spv::MagicNumber)
    for (uint32_t &Word : Module.Words)
      Word = byteswap(Word);

  if (Error E = Module.checkHeader())
    return E;
  if (Error E = Module.split())
    return E;
  for (const ParsedInstruction &I : Module.Instructions)
    if (Error E = OperandDecoder(Module, I, nullptr).decode())
      return Module.at(I, std::move(E));
  return Module;
}

Expected<Binary> Binary::parse(ArrayRef<uint32_t> Words) {
  return parse(ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()),
                        Words.size() * sizeof(uint32_t)));
}

void Binary::overwrite(const ParsedInstruction &I, unsigned Index,
                       uint32_t Word) {
  Words[I.Words - Words.data() + Index] = Word;
  Instructions[indexOf(I)].Info = findOpcode(I.opcode());
}

void Binary::forEachId(const ParsedInstruction &I,
                       function_ref<void(const uint32_t &)> Visit) const {
  SmallVector<ParsedOperand, 16> Operands;
  decodeOperands(I, Operands);
  for (const ParsedOperand &Operand : Operands)
    if (operandCategory(Operand.Kind) == OperandCategory::Id)
      Visit(Operand.Words.front());
}

Error Binary::checkHeader() const {
  if (version() < OldestVersion || version() > NewestVersion ||
      version() != makeVersion(1, minorVersion(version())))
    return errorAtWord(1,
                       "SPIR-V version {0}.{1} (word {2:x}) is not supported: "
                       "only 1.0 to 1.6 are",
                       majorVersion(version()), minorVersion(version()),
                       version());
  if (bound() > MaxIdBound)
    return errorAtWord(3, "the id bound {0} is above the limit of {1}", bound(),
                       MaxIdBound);
  return Error::success();
}

Error Binary::split() {
  constexpr unsigned TypicalInstructionWords = 4;
  Instructions.reserve(Words.size() / TypicalInstructionWords);
  Definitions.resize(std::min<size_t>(bound(), Words.size()));
  for (size_t Offset = HeaderWords; Offset < Words.size();) {
    const ArrayRef<uint32_t> Rest = ArrayRef(Words).drop_front(Offset);
    if (all_of(Rest, [](uint32_t Word) { return Word == 0; }))
      break;
    ParsedInstruction I{Rest.data(), nullptr, 0, 0};
    I.Info = findOpcode(I.opcode());
    if (!I.Info)
      return errorAtWord(Offset, "unknown opcode {0}",
                         to_underlying(I.opcode()));
    if (I.size() == 0 || I.size() > Rest.size())
      return at(
          I,
          makeError("its word count is {0}, but the module has {1} words left",
                    I.size(), Rest.size()));
    if (Error E = readResult(I))
      return at(I, std::move(E));
    Instructions.push_back(I);
    Offset += I.size();
  }
  return Error::success();
}

Error Binary::readResult(ParsedInstruction &I) {
  unsigned Next = 1;
  for (const OperandInfo &Operand : I.Info->operands().take_front(2)) {
    const bool IsType = Operand.Kind == OperandKind::IdResultType;
    if (!IsType && Operand.Kind != OperandKind::IdResult)
      break;
    if (Next == I.size())
      return makeError("the result is missing");
    const uint32_t Id = I.Words[Next++];
    if (Id == 0 || Id >= bound())
      return makeError("%{0} is outside the id bound {1}", Id, bound());
    (IsType ? I.ResultType : I.Result) = Id;
  }
  if (!I.Result)
    return Error::success();
  if (I.Result >= Definitions.size())
    Definitions.resize(I.Result + 1);
  if (Definitions[I.Result])
    return makeError("%{0} is defined twice", I.Result);
  Definitions[I.Result] = Instructions.size() + 1;
  return Error::success();
}

void Binary::decodeOperands(const ParsedInstruction &I,
                            SmallVectorImpl<ParsedOperand> &Operands) const {
  Operands.clear();
  cantFail(OperandDecoder(*this, I, &Operands).decode());
}

Error Binary::at(const ParsedInstruction &I, Error Cause) const {
  return atWord(I.Words - Words.data(),
                inContext(I.Info->name(), std::move(Cause)));
}
