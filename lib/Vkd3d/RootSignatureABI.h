//===- RootSignatureABI.h - vkd3d-shader's root signatures ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the structures in which clients of vkd3d-shader 1.17 pass root
/// signatures. A structure without pointers has the same layout as in the
/// serialized form.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_ROOTSIGNATUREABI_H
#define SHADEROPT_LIB_VKD3D_ROOTSIGNATUREABI_H

#include "ABI.h"

namespace shaderopt::vkd3d {

enum class RootVersion : uint32_t { V10 = 1, V11 };
enum class RootKind : uint32_t { Table, Constants, CBV, SRV, UAV };

struct Range10 {
  DescriptorType Type;
  uint32_t Count, Register, Space, TableOffset;
};

struct Range11 {
  DescriptorType Type;
  uint32_t Count, Register, Space, Flags, TableOffset;
};

struct RootTable {
  uint32_t NumRanges;
  /// An array of Range10 or Range11.
  const void *Ranges;
};

struct RootParameter {
  RootKind Kind;
  union {
    RootTable Table;
    /// The register and the space. Constants have their count next, and
    /// descriptors of version 1.1 their flags.
    std::array<uint32_t, 3> Words;
  };
  Visibility SeenBy;
};

using StaticSampler = std::array<uint32_t, 13>;

struct RootSignature {
  RootVersion Version;
  alignas(void *) uint32_t NumParameters;
  const RootParameter *Parameters;
  uint32_t NumSamplers;
  const StaticSampler *Samplers;
  uint32_t Flags;
};

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_ROOTSIGNATUREABI_H
