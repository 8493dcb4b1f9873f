//===- Tokens.h - The bits of each token ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the bit fields of the 32-bit tokens of shader models 1 to 3, for the
/// decoder and the encoder.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_TOKENS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_TOKENS_H

#include <cstdint>

namespace shaderopt::d3dbc::token {

/// A run of bits in a token.
struct Field {
  unsigned Shift, Width;

  constexpr uint32_t mask() const { return ((1U << Width) - 1) << Shift; }
  constexpr uint32_t get(uint32_t Token) const {
    return (Token & mask()) >> Shift;
  }
  constexpr uint32_t put(uint32_t Value) const {
    return (Value << Shift) & mask();
  }
};

constexpr unsigned Bytes = 4;

// The version token.
constexpr Field Minor{0, 8};
constexpr Field Major{8, 8};
constexpr Field ShaderType{16, 16};
constexpr uint32_t VertexShader = 0xfffe;
constexpr uint32_t PixelShader = 0xffff;

// An instruction token.
constexpr Field Opcode{0, 16};
constexpr Field Control{16, 8};
constexpr Field Length{24, 4};
constexpr Field Predicated{28, 1};
constexpr Field CoIssued{30, 1};
constexpr uint32_t ReservedInInstruction = 0xa0000000;
constexpr uint32_t End = 0xffff;

// A comment token.
constexpr uint32_t CommentOpcode = 0xfffe;
constexpr Field CommentLength{16, 15};

// Every operand token.
constexpr Field Number{0, 11};
constexpr Field TypeHigh{11, 2};
constexpr Field Relative{13, 1};
constexpr Field TypeLow{28, 3};
constexpr Field IsOperand{31, 1};

// A source token.
constexpr Field Swizzle{16, 8};
constexpr Field Modifier{24, 4};

// A destination token.
constexpr Field WriteMask{16, 4};
constexpr Field Saturate{20, 1};
constexpr Field PartialPrecision{21, 1};
constexpr Field Centroid{22, 1};
constexpr Field Shift{24, 4};

// The first token of a declaration.
constexpr Field Usage{0, 5};
constexpr Field UsageIndex{16, 4};
constexpr Field TextureType{27, 4};

} // namespace shaderopt::d3dbc::token

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_TOKENS_H
