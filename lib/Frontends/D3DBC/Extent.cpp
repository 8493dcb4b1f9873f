//===- Extent.cpp - Where a shader ends -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the end token of a shader of model 1 to 3 without decoding its
/// instructions.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Extent.h"
#include "Instruction.h"
#include "Tokens.h"
#include "shaderopt/Frontends/D3DBC.h"
#include "llvm/Support/Endian.h"
#include <utility>

using namespace shaderopt;
using namespace shaderopt::d3dbc;

SmallVector<uint32_t> d3dbc::getVersionTokens() {
  SmallVector<uint32_t> Tokens;
  for (const Profile &P : allProfiles())
    if (!llvm::is_contained(Tokens, P.Token))
      Tokens.push_back(P.Token);
  return Tokens;
}

/// Shader model 1 has no instruction lengths. But in every model an operand has
/// its top bit set, unless it is a literal of a definition.
Extent d3dbc::measure(ArrayRef<uint8_t> Bytes) {
  constexpr unsigned MaxOperands = (1 << token::Length.Width) - 1;
  bool HasInstruction = false;
  unsigned OperandsLeft = 0;
  size_t Offset = token::Bytes;
  while (Offset + token::Bytes <= Bytes.size()) {
    const uint32_t Token = llvm::support::endian::read32le(&Bytes[Offset]);
    const size_t Start = std::exchange(Offset, Offset + token::Bytes);
    if (Token == token::End)
      return {HasInstruction ? Extent::Whole : Extent::NoShader, Offset};
    if (token::IsOperand.get(Token)) {
      if (OperandsLeft == 0)
        return {Extent::NoShader, Start};
      --OperandsLeft;
      continue;
    }
    const unsigned Number = token::Opcode.get(Token);
    if (Number == token::CommentOpcode) {
      Offset += size_t{token::CommentLength.get(Token)} * token::Bytes;
      continue;
    }
    const ArrayRef<OpInfo> Rows = findInstructions(Number);
    if (Rows.empty())
      return {Extent::NoShader, Start};
    // Zero bytes decode as `nop`, so they are no evidence of a shader.
    HasInstruction |= Token != 0;
    OperandsLeft = MaxOperands;
    if (const size_t Literals = Rows.front().numLiterals())
      Offset += (1 + Literals) * token::Bytes;
  }
  // Any data may contain a version token by chance, so a missing end token
  // means no shader, and not a truncated one.
  return {Extent::NoShader, std::min(Offset, Bytes.size())};
}
