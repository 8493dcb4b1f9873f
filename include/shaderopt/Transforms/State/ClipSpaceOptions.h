//===- ClipSpaceOptions.h - Options for clip space --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How a caller whose clip space is not the shader's wants positions changed.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_CLIPSPACEOPTIONS_H
#define SHADEROPT_TRANSFORMS_STATE_CLIPSPACEOPTIONS_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

struct ClipSpaceOptions {
  /// Negates y.
  bool FlipY = false;
  /// Maps z from [0, w] to OpenGL's default of [-w, w].
  bool SignedDepth = false;
  /// The host's range is [0, w] by default. For a shader that does not say its
  /// own range, `SignedDepth` is then about the shader, and maps the other way.
  bool UnsignedHost = false;

  bool any() const { return FlipY || SignedDepth; }
};

/// Reads `flip-y;signed-depth;unsigned-host`.
Expected<ClipSpaceOptions> parseClipSpaceOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_CLIPSPACEOPTIONS_H
