//===- ProgramHeader.h - A graphics program's header ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the header that precedes the code of every stage but compute. It
/// has the stage, its modes, and a map of the input and output attributes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAMHEADER_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAMHEADER_H

#include "shaderopt/IR/Enums.h"
#include <array>

namespace shaderopt::maxwell {

/// Byte addresses in the space of attributes.
enum Attribute : unsigned {
  OuterLevels = 0x0,
  InnerLevels = 0x10,
  PatchValues = 0x20,
  PrimitiveIdAttribute = 0x60,
  LayerAttribute = 0x64,
  ViewportAttribute = 0x68,
  PointSizeAttribute = 0x6c,
  PositionAttribute = 0x70,
  Generics = 0x80,
  FrontColors = 0x280,
  BackColors = 0x2a0,
  ClipDistances = 0x2c0,
  PointCoordAttribute = 0x2e0,
  FogAttribute = 0x2e8,
  TessCoordAttribute = 0x2f0,
  InstanceIdAttribute = 0x2f8,
  VertexIdAttribute = 0x2fc,
  TexCoords = 0x300,
  TexCoordsEnd = 0x3a0,
  ViewportMaskAttribute = 0x3a0,
  /// The maps of inputs and outputs reach up to here.
  MappedEnd = 0x3c0,
  FrontFacingAttribute = 0x3fc,
  AttributesEnd = 0x400,
};

struct HeaderField {
  unsigned First, Count;
};

class ProgramHeader {
public:
  static constexpr HeaderField StageNumber{10, 4};
  static constexpr HeaderField Passthrough{24, 1};
  static constexpr HeaderField LocalBytes{32, 24};
  /// More local memory, which the hardware keeps apart.
  static constexpr HeaderField HighLocalBytes{64, 24};
  /// A hull program's words for each patch, from address 0.
  static constexpr HeaderField PatchWords{56, 8};
  /// A hull program's output vertices, or a geometry program's invocations.
  static constexpr HeaderField Threads{88, 8};
  static constexpr HeaderField OutputTopology{120, 4};
  static constexpr HeaderField MaxVertices{128, 12};
  /// A pixel program's outputs. Each colour target has four bits.
  static constexpr HeaderField ColorMask{576, 32};
  static constexpr HeaderField WritesSampleMask{608, 1};
  static constexpr HeaderField WritesDepth{609, 1};

  /// The values of OutputTopology.
  enum Topology : unsigned { Points = 1, LineStrip = 6, TriangleStrip = 7 };
  /// The values of a pixel input's field, if it has two bits.
  enum InputMode : unsigned { Unused, Flat, Perspective, ScreenLinear };

  uint32_t operator[](HeaderField F) const;
  void set(HeaderField F, uint32_t Value);

  /// Absent if the header names no stage.
  std::optional<Stage> getStage() const;
  /// \p S is not compute.
  void setStage(Stage S);

  /// The bits that say whether the word at \p Address is an input or an output.
  /// There are none for an attribute that the stage's map leaves out.
  HeaderField inputField(unsigned Address) const;
  HeaderField outputField(unsigned Address) const;

  std::array<uint8_t, 0x50> Bytes = {};
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_PROGRAMHEADER_H
