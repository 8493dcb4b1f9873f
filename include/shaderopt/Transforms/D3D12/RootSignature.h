//===- RootSignature.h - Direct3D 12 root signatures ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a parsed Direct3D 12 root signature, which says where each register
/// is bound.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATURE_H
#define SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATURE_H

#include "shaderopt/IR/Enums.h"
#include <string>
#include <vector>

namespace shaderopt {

class ByteReader;

struct RootSignature {
  enum class Kind : uint8_t { Table, Constants, Descriptor, StaticSampler };

  struct Parameter {
    RootSignature::Kind Kind;
    /// Where its argument lies in the push constants or, in a local signature,
    /// in the shader record; in bytes.
    unsigned Offset, Size;
  };

  /// Registers that one parameter, or one static sampler, provides.
  struct Range {
    RootSignature::Kind Kind;
    RegisterClass Class;
    unsigned Space, Register;
    /// 0 if it is unbounded.
    unsigned Count;
    /// The only stage that sees it, if there is one.
    std::optional<Stage> Visibility;
    /// The number of the parameter, or of the static sampler.
    unsigned Owner;
    /// In a table, the descriptors before the range's first.
    unsigned TableOffset;
  };

  bool IsLocal = false;
  std::vector<Parameter> Parameters;
  std::vector<Range> Ranges;
  unsigned NumStaticSamplers = 0;
  /// The serialized form that it was read from.
  std::vector<uint32_t> Words;

  /// Reads version 1.0, 1.1 or 1.2 from the content of an `RTS0` part.
  static Expected<RootSignature> read(const ByteReader &Bytes);
};

/// A local root signature, and the shaders of a library that have it.
struct LocalRootSignature {
  std::string Name;
  RootSignature Signature;
  /// If there are none, it is for all that no other signature names.
  std::vector<std::string> Shaders;
};

struct RootSignatures {
  RootSignature Global;
  std::vector<LocalRootSignature> Locals;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATURE_H
