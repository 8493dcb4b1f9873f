//===- Encoder.cpp - Instructions to tokens -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the tokens of a shader of model 1 to 3.
///
//===----------------------------------------------------------------------===//

#include "Encoder.h"
#include "Tokens.h"
#include "shaderopt/Support/ByteReader.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using llvm::to_underlying;

static uint32_t registerBits(const RegisterInfo &Row, unsigned Index) {
  return token::IsOperand.put(1) | token::Number.put(Index - Row.Bias) |
         token::TypeLow.put(Row.Type) |
         token::TypeHigh.put(Row.Type >> token::TypeLow.Width);
}

static uint32_t sourceBits(const Operand &Op) {
  return token::Swizzle.put(Op.Swizzle) |
         token::Modifier.put(to_underlying(Op.Modifier));
}

static uint32_t destinationBits(const Instruction &I) {
  return token::WriteMask.put(I.Dst.Mask) | token::Saturate.put(I.Saturate) |
         token::PartialPrecision.put(I.PartialPrecision) |
         token::Centroid.put(I.Centroid) | token::Shift.put(I.Shift);
}

static uint32_t declarationToken(const Instruction &I) {
  return token::IsOperand.put(1) |
         token::Usage.put(to_underlying(I.Meaning.Use)) |
         token::UsageIndex.put(I.Meaning.Index) |
         token::TextureType.put(to_underlying(I.Texture));
}

static uint32_t instructionToken(const Instruction &I, unsigned Length) {
  const OpInfo &Info = *I.Info;
  const uint8_t Bits = Info.Ctrl == Control::Compare ? to_underlying(I.Compare)
                                                     : to_underlying(Info.Ctrl);
  return token::Opcode.put(Info.Number) | token::Control.put(Bits) |
         token::Length.put(Length) | token::Predicated.put(I.isPredicated()) |
         token::CoIssued.put(I.CoIssued);
}

void d3dbc::encode(const Instruction &I, const Profile &P,
                   SmallVectorImpl<uint8_t> &Out) {
  // Shader model 1 has neither address tokens nor lengths.
  const bool Short = P.is(profiles::SM1);
  SmallVector<uint32_t> Operands;
  auto Add = [&](const Operand &Op, uint32_t Bits) {
    Operands.push_back(registerBits(*Op.Info, Op.Index) | Bits |
                       token::Relative.put(Op.Address != nullptr));
    if (Op.Address && !Short)
      Operands.push_back(registerBits(*Op.Address, 0) |
                         token::Swizzle.put(Op.AddressSwizzle));
  };

  if (I.op() == Opcode::Dcl)
    Operands.push_back(declarationToken(I));
  if (I.Info->hasDestination())
    Add(I.Dst, destinationBits(I));
  if (I.isPredicated())
    Add(I.Predicate, sourceBits(I.Predicate));
  for (const Operand &Op : ArrayRef(I.Src).take_front(I.Info->numSources()))
    Add(Op, sourceBits(Op));
  llvm::append_range(Operands,
                     ArrayRef(I.Literals).take_front(I.Info->numLiterals()));

  appendU32(Out, instructionToken(I, Short ? 0 : Operands.size()));
  for (const uint32_t Token : Operands)
    appendU32(Out, Token);
}
