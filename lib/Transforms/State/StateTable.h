//===- StateTable.h - The table of pipeline state ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the table that StateKeys.def fills, and the enumerations of the
/// state's values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_STATE_STATETABLE_H
#define SHADEROPT_LIB_TRANSFORMS_STATE_STATETABLE_H

#include "shaderopt/Transforms/State/StateOptions.h"
#include <optional>

namespace shaderopt {

/// Each component is 32 bits: a float if it is Real, and else unsigned.
struct StateType {
  enum Form : uint8_t { Real, Number, Choice, Swizzle } Kind;
  /// The largest Number.
  unsigned Max = 0;
  /// The names of a Choice's numbers, from 0 on, with spaces between them.
  llvm::StringLiteral Cases = "";
};

struct StateInfo {
  static constexpr unsigned FixedOnly = ~0U;
  static constexpr int FromUniform = -1;

  llvm::StringLiteral Name;
  StateType Type;
  unsigned Components;
  unsigned Count;
  unsigned Offset;
  int Default;

  bool isReal() const { return Type.Kind == StateType::Real; }
};

const StateInfo &getStateInfo(StateKey Key);
std::optional<StateId> findState(StringRef Name);

/// How many textures, and how many buffers, can have state of their own.
constexpr unsigned MaxStateOwners = 32;

enum class AttributeFormat : uint8_t { Native, UScaled, SScaled };

/// The values of D3DCMPFUNC, after `off`.
enum class AlphaTest : uint8_t {
  Off,
  Never,
  Less,
  Equal,
  LessEqual,
  Greater,
  NotEqual,
  GreaterEqual,
  Always,
};

/// The values of D3DFOGMODE, and one for the factor from the vertex shader.
enum class FogMode : uint8_t { Off, Exp, Exp2, Linear, Vertex };

enum class FogSource : uint8_t { Off, Fog, Specular, Z, W };

enum class SamplerDimension : uint8_t { Declared, D2, D3, Cube };

/// The values of VkComponentSwizzle. A swizzle has one in each four bits.
enum class SwizzleSource : uint8_t { Identity, Zero, One, R, G, B, A };
constexpr unsigned SwizzleBits = 4;

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_STATE_STATETABLE_H
