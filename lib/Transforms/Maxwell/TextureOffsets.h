//===- TextureOffsets.h - Texel offsets of a sample -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Applies the texel offsets of a sample. Hosts accept only constant ones, so
/// any other is added to the coordinates.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_TEXTUREOFFSETS_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_TEXTUREOFFSETS_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::maxwell {

/// Applies the \p Packed offsets of \p NumAxes axes to the \p Operands of a
/// `sample` or a `sample.lod`, whose texture is a declared one. \p NumSizes is
/// the width of that texture's size. Gives the operation that takes them now.
OpCode applyOffsets(ShaderBuilder &B, OpCode Code, llvm::Value *Packed,
                    unsigned NumAxes, unsigned NumSizes,
                    SmallVectorImpl<llvm::Value *> &Operands);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_TEXTUREOFFSETS_H
