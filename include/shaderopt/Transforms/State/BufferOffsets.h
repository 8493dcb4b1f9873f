//===- BufferOffsets.h - Starts buffers anywhere ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-buffer-offsets, which adds an offset from the pipeline state
/// to each storage buffer access.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_BUFFEROFFSETS_H
#define SHADEROPT_TRANSFORMS_STATE_BUFFEROFFSETS_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Adds a storage buffer's `buffer-offset` to each access, and subtracts it
/// from the buffer's size. A host can then bind the buffer at the aligned
/// address below its real start. With an offset of 20,
///
///     %x = call float @llvm.shader.buffer.load(%b, %i, 16, 8)
///
/// becomes
///
///     %words = mul i32 %i, 4
///     %j = add i32 %words, 5
///     %x = call float @llvm.shader.buffer.load(%b, %j, 4, 8)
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
