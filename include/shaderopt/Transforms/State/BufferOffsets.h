//===- BufferOffsets.h - Starts buffers anywhere ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-buffer-offsets`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_BUFFEROFFSETS_H
#define SHADEROPT_TRANSFORMS_STATE_BUFFEROFFSETS_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Adds its `buffer-offset` to each access to a storage buffer, and takes it
/// from the buffer's size. A host then binds from the aligned address below the
/// start.
///
///                                         %j = add i32 (%i * 4), 5
///     buffer.load(%b, %i, 16, 8)          buffer.load(%b, %j, 4, 8)
///
/// Requires: each handle comes straight from its resource.
/// Ensures:  such a buffer has no layout.
/// Refuses:  an array of buffers, a fixed offset that splits a component, and
///           more buffers than have state.
class BufferOffsetsPass : public StatePass<BufferOffsetsPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_BUFFEROFFSETS_H
