//===- RawTexels.h - A texel as it is stored --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts between a texel's components and its stored bits. The host converts
/// every texel by its image's format, and some Maxwell instructions move the
/// raw bits.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_RAWTEXELS_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_RAWTEXELS_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::maxwell {

/// Requires a known format.
unsigned getTexelBytes(ImageFormat Format);

/// The stored bits of four \p Components, as four words.
llvm::Value *encodeTexel(ShaderBuilder &B, ImageFormat Format,
                         llvm::Value *Components);
/// The components that are stored as these four \p Words.
llvm::Value *decodeTexel(ShaderBuilder &B, ImageFormat Format,
                         llvm::Value *Words);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_RAWTEXELS_H
