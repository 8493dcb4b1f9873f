//===- Scan.h - What bytecode declares --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the result of a scan: the resources, signatures and tessellation
/// modes of a Direct3D shader, for a host that must see them before it can
/// choose a layout. Enumerations have Direct3D's values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_SCAN_H
#define SHADEROPT_FRONTENDS_SCAN_H

#include "shaderopt/Frontends/Container/Signature.h"
#include "shaderopt/Frontends/ViewDimension.h"
#include "shaderopt/IR/Enums.h"
#include <array>
#include <string>
#include <vector>

namespace shaderopt {

/// `D3D_RESOURCE_RETURN_TYPE`.
enum class ScannedType : uint8_t {
  None,
  UNorm,
  SNorm,
  SInt,
  UInt,
  Float,
  Mixed,
  Double,
  Continued
};

/// The constants `c`, `i` and `b` of shader models 1 to 3 are `b0`, `b1` and
/// `b2`, and their sampler `n` is both `s<n>` and `t<n>`.
struct ScannedResource {
  RegisterClass Class = RegisterClass::B;
  unsigned Space = 0, Register = 0;
  /// 0 if it is unbounded.
  unsigned Count = 1;
  ViewDimension Shape = ViewDimension::Unknown;
  ScannedType Type = ScannedType::None;
  /// The bytes in a constant buffer, or in an element of a structured one.
  unsigned Size = 0;
  /// How the code uses a `u` register.
  bool Read = false, Written = false, Atomic = false, Counter = false;
  /// Whether a sampler compares.
  bool Compares = false;
};

/// A texture with a sampler that filters it. One that is fetched from or
/// queried has no sampler.
struct ScannedPair {
  static constexpr unsigned NoSampler = ~0U;

  unsigned TextureSpace, Texture, SamplerSpace, Sampler;
};

struct ScannedElement {
  std::string Semantic;
  unsigned Index = 0, Stream = 0;
  container::SystemValue Value = container::SystemValue::None;
  container::ComponentType Type = container::ComponentType::Float32;
  unsigned Register = 0;
  /// The components that it occupies, and those that are read or written.
  uint8_t Mask = 0, UsedMask = 0;
  container::MinPrecision Precision = container::MinPrecision::Default;
};

struct ShaderScan {
  shaderopt::Stage Stage = Stage::Compute;
  /// The shader model.
  unsigned Major = 0, Minor = 0;
  /// In the order of their declarations.
  std::vector<ScannedResource> Resources;
  /// The distinct pairs, except those that are chosen at run time.
  std::vector<ScannedPair> Pairs;
  /// By container::SignatureKind.
  std::array<std::vector<ScannedElement>, 3> Signatures;
  /// A hull shader's `D3D_TESSELLATOR_PARTITIONING` and
  /// `D3D_TESSELLATOR_OUTPUT_PRIMITIVE`, or 0.
  unsigned Partitioning = 0, OutputPrimitive = 0;

  /// Takes the signatures from a container, once `Stage` is set.
  Error readSignatures(const container::Container &File);
  void addSignature(container::SignatureKind Kind,
                    const container::Signature &Stored);
  /// Removes the pairs that repeat an earlier one.
  void removeRepeatedPairs();
};

std::string toJSON(const ShaderScan &S);

} // namespace shaderopt

#endif // SHADEROPT_FRONTENDS_SCAN_H
