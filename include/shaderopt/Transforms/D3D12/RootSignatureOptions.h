//===- RootSignatureOptions.h - Which root signatures apply -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options --root-signature and --local-root-signature.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATUREOPTIONS_H
#define SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATUREOPTIONS_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shaderopt {

/// A signature is what D3D12SerializeVersionedRootSignature gives, any other
/// container that holds one, or the content of an `RTS0` part.
struct RootSignatureOptions {
  struct Local {
    std::vector<uint8_t> Signature;
    /// The shaders of a library that have it; none for all the rest.
    std::vector<std::string> Shaders;
  };

  /// Whether the input's own signatures apply. The others replace them.
  bool Embedded = false;
  std::optional<std::vector<uint8_t>> Global;
  std::vector<Local> Locals;

  bool empty() const { return !Embedded && !Global && Locals.empty(); }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_D3D12_ROOTSIGNATUREOPTIONS_H
