//===- TexelBuffers.h - Storage buffers as texel buffers --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns storage buffers into texel buffers of 32-bit words.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_BINDINGS_TEXELBUFFERS_H
#define SHADEROPT_LIB_TRANSFORMS_BINDINGS_TEXELBUFFERS_H

#include "shaderopt/IR/Interface.h"

namespace llvm {
class BitVector;
class Module;
} // namespace llvm

namespace shaderopt {

/// What the storage buffer \p R would become.
inline Descriptor getTexelDescriptor(const Resource &R) {
  return R.Writable ? Descriptor::StorageTexelBuffer
                    : Descriptor::UniformTexelBuffer;
}

/// Converts the \p Chosen resources and all their accesses.
Error convertToTexelBuffers(llvm::Module &M, Interface &IF,
                            const llvm::BitVector &Chosen);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_BINDINGS_TEXELBUFFERS_H
