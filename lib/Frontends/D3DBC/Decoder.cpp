//===- Decoder.cpp - Tokens to instructions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the tokens of a shader of model 1 to 3, and checks each against the
/// tables.
///
//===----------------------------------------------------------------------===//

#include "Decoder.h"
#include "Tokens.h"
#include "shaderopt/Frontends/D3DBC.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::support::endian::read32le;

namespace {

class Decoder {
public:
  explicit Decoder(ArrayRef<uint8_t> Bytes) : Bytes(Bytes) {}

  Expected<Program> run();

private:
  size_t tokensLeft() const { return (Bytes.size() - Offset) / token::Bytes; }
  const Profile &profile() const { return *Result.Version; }

  /// An error at the token that was read last.
  template <typename... Ts> Error fail(ErrorFormat Format, Ts &&...Args) const {
    return errorAt(Offset - token::Bytes, Format, std::forward<Ts>(Args)...);
  }

  Error read(uint32_t &Token);
  Error readVersion();
  Error readComment(uint32_t Token);
  Error readOpcode(uint32_t Token, Instruction &I);
  Error readInstruction(uint32_t Token, Instruction &I);
  Error readOperands(Instruction &I, bool Predicated);
  Error readDeclaration(Instruction &I);
  Error readRegister(uint32_t &Token, Operand &Op);
  Error readAddress(uint32_t Token, Operand &Op);
  Error readDestination(Instruction &I);
  Error readSource(Operand &Op);

  ArrayRef<uint8_t> Bytes;
  size_t Offset = 0;
  Program Result;
};

} // namespace

static bool hasName(ArrayRef<llvm::StringLiteral> Names, unsigned Number) {
  return Number < Names.size() && !Names[Number].empty();
}

Error Decoder::read(uint32_t &Token) {
  if (!tokensLeft())
    return errorAt(Offset, "the shader ends before its end token");
  Token = read32le(Bytes.data() + Offset);
  Offset += token::Bytes;
  return Error::success();
}

Error Decoder::readVersion() {
  uint32_t Token = 0;
  if (Error Err = read(Token))
    return Err;
  for (const Profile &P : allProfiles()) {
    if (P.Token == Token) {
      Result.Version = &P;
      return Error::success();
    }
  }
  return fail("{0:x8} is not the version of a shader of model 1 to 3", Token);
}

Error Decoder::readComment(uint32_t Token) {
  const size_t Length = token::CommentLength.get(Token);
  if (Length > tokensLeft())
    return fail("a comment of {0} tokens runs past the end", Length);
  const ArrayRef<uint8_t> Text = Bytes.slice(Offset, Length * token::Bytes);
  Result.Comments.push_back(Text);
  if (Result.ConstantTable.empty() &&
      llvm::toStringRef(Text).starts_with(ConstantTableTag))
    Result.ConstantTable = Text.drop_front(token::Bytes);
  Offset += Text.size();
  return Error::success();
}

Error Decoder::readRegister(uint32_t &Token, Operand &Op) {
  if (Error Err = read(Token))
    return Err;
  if (!token::IsOperand.get(Token))
    return fail("expected an operand token, found {0:x8}", Token);
  const unsigned Type = token::TypeLow.get(Token) | token::TypeHigh.get(Token)
                                                        << token::TypeLow.Width;
  const unsigned Number = token::Number.get(Token);
  for (const RegisterInfo &Row : allRegisters()) {
    if (Row.Type == Type && profile().is(Row.Profiles) &&
        Row.contains(Number + Row.Bias)) {
      Op.Info = &Row;
      Op.Index = Number + Row.Bias;
      return Error::success();
    }
  }
  return fail("{0} has no register {1} of type {2}", profile().Name, Number,
              Type);
}

Error Decoder::readAddress(uint32_t Token, Operand &Op) {
  if (!token::Relative.get(Token))
    return Error::success();
  if (profile().is(profiles::SM1)) {
    Op.Address = findRegister(RegisterFile::Address, 0, profile());
    if (!Op.Address)
      return fail("{0} has no relative addresses", profile().Name);
    return Error::success();
  }
  Operand Address;
  if (Error Err = readRegister(Token, Address))
    return Err;
  if (token::Relative.get(Token) || token::Modifier.get(Token))
    return fail("a relative address must be a plain register");
  Op.Address = Address.Info;
  Op.AddressSwizzle = token::Swizzle.get(Token);
  return Error::success();
}

Error Decoder::readDestination(Instruction &I) {
  uint32_t Token = 0;
  if (Error Err = readRegister(Token, I.Dst))
    return Err;
  I.Dst.Mask = token::WriteMask.get(Token);
  I.Saturate = token::Saturate.get(Token);
  I.PartialPrecision = token::PartialPrecision.get(Token);
  I.Centroid = token::Centroid.get(Token);
  I.Shift = token::Shift.get(Token);
  if (!I.Dst.Mask)
    return fail("the write mask is empty");
  if (I.Shift && !hasName(shiftNames(), I.Shift))
    return fail("unknown result shift {0}", unsigned{I.Shift});
  return readAddress(Token, I.Dst);
}

Error Decoder::readSource(Operand &Op) {
  uint32_t Token = 0;
  if (Error Err = readRegister(Token, Op))
    return Err;
  const unsigned Modifier = token::Modifier.get(Token);
  if (Modifier > llvm::to_underlying(SourceModifier::Not))
    return fail("unknown source modifier {0}", Modifier);
  Op.Modifier = static_cast<SourceModifier>(Modifier);
  Op.Swizzle = token::Swizzle.get(Token);
  return readAddress(Token, Op);
}

Error Decoder::readDeclaration(Instruction &I) {
  uint32_t Token = 0;
  if (Error Err = read(Token))
    return Err;
  const unsigned Use = token::Usage.get(Token);
  const unsigned Type = token::TextureType.get(Token);
  if (!hasName(usageNames(), Use))
    return fail("unknown usage {0}", Use);
  if (Type && !hasName(textureTypeNames(), Type))
    return fail("unknown texture type {0}", Type);
  I.Meaning = {static_cast<Usage>(Use),
               static_cast<uint8_t>(token::UsageIndex.get(Token))};
  I.Texture = static_cast<TextureType>(Type);
  return Error::success();
}

Error Decoder::readOperands(Instruction &I, bool Predicated) {
  const OpInfo &Info = *I.Info;
  if (Info.Op == Opcode::Dcl)
    if (Error Err = readDeclaration(I))
      return Err;
  if (Info.hasDestination())
    if (Error Err = readDestination(I))
      return Err;
  if (Predicated)
    if (Error Err = readSource(I.Predicate))
      return Err;
  for (unsigned N = 0, E = Info.numSources(); N != E; ++N)
    if (Error Err = readSource(I.Src[N]))
      return Err;
  for (unsigned N = 0, E = Info.numLiterals(); N != E; ++N)
    if (Error Err = read(I.Literals[N]))
      return Err;
  return Error::success();
}

Error Decoder::readOpcode(uint32_t Token, Instruction &I) {
  const unsigned Number = token::Opcode.get(Token);
  const unsigned Bits = token::Control.get(Token);
  const ArrayRef<OpInfo> Rows = findInstructions(Number);
  if (Rows.empty())
    return fail("unknown opcode {0}", Number);

  bool InProfile = false;
  for (const OpInfo &Row : Rows) {
    if (!profile().is(Row.Profiles))
      continue;
    InProfile = true;
    const bool Compares = Row.Ctrl == Control::Compare;
    if (Compares ? hasName(comparisonNames(), Bits)
                 : Bits == llvm::to_underlying(Row.Ctrl)) {
      I.Info = &Row;
      I.Compare = Compares ? static_cast<Comparison>(Bits) : Comparison::None;
      return Error::success();
    }
  }
  if (InProfile)
    return fail("{0} has the unknown control {1}", Rows.front().Mnemonic, Bits);
  return fail("{0} has no instruction {1}", profile().Name,
              Rows.front().Mnemonic);
}

Error Decoder::readInstruction(uint32_t Token, Instruction &I) {
  I.Offset = Offset - token::Bytes;
  if (Token & token::ReservedInInstruction)
    return fail("expected an instruction token, found {0:x8}", Token);
  if (Error Err = readOpcode(Token, I))
    return Err;
  I.CoIssued = token::CoIssued.get(Token);
  if (Error Err = readOperands(I, token::Predicated.get(Token)))
    return Err;

  // Shader model 1 has no lengths, and Direct3D ignores the field there.
  const size_t Length = (Offset - I.Offset) / token::Bytes - 1;
  if (!profile().is(profiles::SM1) && Length != token::Length.get(Token))
    return errorAt(I.Offset,
                   "{0} has {1} operand tokens, but its length field says {2}",
                   I.Info->Mnemonic, Length, token::Length.get(Token));
  if (Error Err = checkOperands(I, profile()))
    return atByte(I.Offset, std::move(Err));
  return Error::success();
}

Expected<Program> Decoder::run() {
  if (Error Err = readVersion())
    return Err;
  constexpr size_t UsualLength = 4;
  Result.Instructions.reserve(
      std::min<size_t>(tokensLeft() / UsualLength + 1, MaxInstructions));
  for (;;) {
    uint32_t Token = 0;
    if (Error Err = read(Token))
      return Err;
    if (Token == token::End)
      return std::move(Result);
    if (token::Opcode.get(Token) == token::CommentOpcode) {
      if (Error Err = readComment(Token))
        return Err;
      continue;
    }
    if (Result.Instructions.size() == MaxInstructions)
      return fail(pastLimit("more than the limit of {0} instructions"),
                  MaxInstructions);
    if (Error Err = readInstruction(Token, Result.Instructions.emplace_back()))
      return Err;
  }
}

Expected<Program> d3dbc::decode(ArrayRef<uint8_t> Bytes) {
  return Decoder(Bytes).run();
}

Error d3dbc::checkSyntax(ArrayRef<uint8_t> Bytes) {
  return decode(Bytes).takeError();
}

bool d3dbc::recognize(ArrayRef<uint8_t> Bytes) {
  if (Bytes.size() < token::Bytes)
    return false;
  const uint32_t Type = token::ShaderType.get(read32le(Bytes.data()));
  return Type == token::VertexShader || Type == token::PixelShader;
}
