//===- Scan.h - Scans for clients -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the scan of a client's shader, and its conversion to vkd3d-shader's
/// structures.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_SCAN_H
#define SHADEROPT_LIB_VKD3D_SCAN_H

#include "Call.h"
#include "shaderopt-c/Direct3D.h"

namespace shaderopt::vkd3d {

struct ScannedShader {
  /// Whether the chain of \p R has a structure that a scan fills.
  static bool isWanted(const Request &R);
  /// \p Given says what format the input must have.
  static Expected<ScannedShader> scan(const Request &R,
                                      const ShaderOptOptions *Given);

  /// Fills the structures in the chain of \p R.
  void fill(const Request &R) const;

  Result Scanned;
  const ShaderOptScannedShader *Shader;
  /// These have the elements that pipeline state adds too.
  std::array<SmallVector<Element, 0>, 3> Signatures;
};

/// Whether the resource is a raw or structured buffer.
bool isRawBuffer(const ShaderOptScannedResource &R);
bool isTypedBuffer(const ShaderOptScannedResource &R);

SmallVector<Element, 0> getSignature(const Result &Scanned,
                                     ShaderOptSignature Side);
Signature giveSignature(ArrayRef<Element> Elements);
void releaseSignature(Signature &Given);

/// The element of that semantic, in any case, or null.
const Element *findElement(ArrayRef<Element> Elements, StringRef Semantic,
                           unsigned Index, unsigned Stream = 0);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_SCAN_H
