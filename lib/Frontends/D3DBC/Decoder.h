//===- Decoder.h - Tokens to instructions -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the tokens of a shader of model 1 to 3.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_DECODER_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_DECODER_H

#include "Instruction.h"
#include <vector>

namespace shaderopt::d3dbc {

/// The most instructions in a shader, also once its calls are expanded.
/// Direct3D 9 allows 32,768.
constexpr unsigned MaxInstructions = 1 << 18;

/// What starts the comment that holds the constant table.
constexpr StringRef ConstantTableTag = "CTAB";

/// A decoded shader, each of whose instructions has passed checkOperands.
struct Program {
  const Profile *Version = nullptr;
  std::vector<Instruction> Instructions;
  /// The content of each comment.
  SmallVector<ArrayRef<uint8_t>, 4> Comments;
  /// The first CTAB comment without its tag, or nothing.
  ArrayRef<uint8_t> ConstantTable;
};

/// Decodes \p Bytes up to the end token. The result refers to them.
Expected<Program> decode(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_DECODER_H
