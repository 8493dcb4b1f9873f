//===- TextureScale.h - Uses scaled textures --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-texture-scale, which scales the texel coordinates and size
/// queries of upscaled textures.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_TEXTURESCALE_H
#define SHADEROPT_TRANSFORMS_STATE_TEXTURESCALE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Multiplies the integer coordinates of each 2D texture or image by its
/// `texture-scale`, and divides its size by that. With a scale of 2,
///
///     %texel = call @llvm.shader.texel.load(%t, <3, 4>)
///
/// becomes, once the constants are folded,
///
///     %texel = call @llvm.shader.texel.load(%t, <6, 8>)
///
/// Requires: each handle comes straight from its resource.
/// Refuses:  more textures than have state.
class TextureScalePass : public StatePass<TextureScalePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_TEXTURESCALE_H
