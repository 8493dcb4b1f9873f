//===- Signature.h - Signature parts ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes the parts that say which semantic each input and output
/// register holds.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_CONTAINER_SIGNATURE_H
#define SHADEROPT_FRONTENDS_CONTAINER_SIGNATURE_H

#include "shaderopt/Frontends/Container/Container.h"

namespace shaderopt::container {

/// `D3D_NAME`. A file may hold any other value too.
enum class SystemValue : uint32_t {
  None = 0,
  Position = 1,
  ClipDistance = 2,
  CullDistance = 3,
  RenderTargetArrayIndex = 4,
  ViewportArrayIndex = 5,
  VertexID = 6,
  PrimitiveID = 7,
  InstanceID = 8,
  IsFrontFace = 9,
  SampleIndex = 10,
  QuadEdgeTessFactor = 11,
  QuadInsideTessFactor = 12,
  TriEdgeTessFactor = 13,
  TriInsideTessFactor = 14,
  LineDetailTessFactor = 15,
  LineDensityTessFactor = 16,
  Barycentrics = 23,
  ShadingRate = 24,
  CullPrimitive = 25,
  Target = 64,
  Depth = 65,
  Coverage = 66,
  DepthGreaterEqual = 67,
  DepthLessEqual = 68,
  StencilRef = 69,
  InnerCoverage = 70,
};

/// `D3D_REGISTER_COMPONENT_TYPE`. A file may hold any other value too.
enum class ComponentType : uint32_t {
  Unknown,
  UInt32,
  SInt32,
  Float32,
  UInt16,
  SInt16,
  Float16,
  UInt64,
  SInt64,
  Float64,
};

/// `D3D_MIN_PRECISION`. A file may hold any other value too.
enum class MinPrecision : uint32_t {
  Default = 0,
  Float16 = 1,
  Float2_8 = 2,
  SInt16 = 4,
  UInt16 = 5,
  Any16 = 0xf0,
  Any10 = 0xf1,
};

/// Whether \p P lets a float have fewer than 32 bits.
inline bool isRelaxedFloat(MinPrecision P) {
  return P == MinPrecision::Float16 || P == MinPrecision::Float2_8;
}

/// One row of a signature, as stored: nothing in it is checked.
struct SignatureElement {
  /// The `Register` of a value that has a register of its own, such as depth.
  static constexpr uint32_t NoRegister = ~0u;

  StringRef Name;
  uint32_t SemanticIndex = 0;
  /// fxc leaves this `None` for a pixel shader's outputs.
  SystemValue Value = SystemValue::None;
  ComponentType Type = ComponentType::Unknown;
  uint32_t Register = 0;
  /// The components that the element occupies; bit 0 is x.
  uint8_t Mask = 0;
  /// For an input the components that are read; for an output those that are
  /// never written.
  uint8_t AccessMask = 0;
  uint32_t Stream = 0;
  MinPrecision Precision = MinPrecision::Default;
};

enum class SignatureKind : uint8_t { Input, Output, PatchConstant };

/// Which fields a part's rows have.
enum class SignatureLayout : uint8_t {
  Basic,        ///< `ISGN`, `OSGN`, `PCSG`
  WithStream,   ///< `OSG5`
  WithPrecision ///< `ISG1`, `OSG1`, `PSG1`; these have the stream too.
};

struct Signature {
  /// Four streams of 32 registers hold 512 scalars.
  static constexpr unsigned MaxElements = 1024;

  SmallVector<SignatureElement, 8> Elements;
  SignatureLayout Layout = SignatureLayout::Basic;
  /// Whether the container has the part at all.
  bool Present = false;
};

/// Reads whichever variant of the part \p File has.
Expected<Signature> readSignature(const Container &File, SignatureKind Kind);

/// Replaces \p Storage with the bytes of a part for \p Sig, and returns the
/// part. The layout is widened where the elements need that.
Part writeSignature(const Signature &Sig, SignatureKind Kind,
                    SmallVectorImpl<uint8_t> &Storage);

} // namespace shaderopt::container

#endif // SHADEROPT_FRONTENDS_CONTAINER_SIGNATURE_H
