//===- ClipSpaceOptions.h - Options for clip space --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options that convert positions to the host's clip space.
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
  /// Keeps z in [0, w] even for an API that has no clip control.
  bool KeepsDepth = false;
  /// The stage before has mapped z to [-w, w], as it could not know that this
  /// one follows. Maps the positions that are read back to [0, w].
  bool SignedInputs = false;

  bool any() const { return FlipY || SignedDepth || SignedInputs; }
};

/// Reads `flip-y;signed-depth;unsigned-host;signed-inputs`.
Expected<ClipSpaceOptions> parseClipSpaceOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_CLIPSPACEOPTIONS_H
