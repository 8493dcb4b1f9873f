//===- MeshPosition.h - The positions that a mesh shader writes -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets a pass change the positions of a mesh shader. That is harder than in
/// other stages, since a mesh shader cannot read its outputs, and any
/// invocation may write any part of any vertex.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_STATE_MESHPOSITION_H
#define SHADEROPT_LIB_TRANSFORMS_STATE_MESHPOSITION_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// The components of a position. One that is not written is null.
using PositionParts = std::array<llvm::Value *, 4>;

/// Stores to the position of one vertex that follow each other in a block.
using StoreRun = SmallVector<OutputStoreOp *, 4>;

/// A bit for each component that \p Store writes.
unsigned getStoredComponents(const OutputStoreOp &Store);
unsigned getStoredComponents(const StoreRun &Run);

/// (0, 0, 0, 1).
PositionParts getInitialPosition(ShaderBuilder &B);

/// Stores the \p Parts that are not null in the output \p Position.
void storePosition(ShaderBuilder &B, unsigned Position,
                   const PositionParts &Parts, llvm::Value *Vertex);

/// All stores of \p F to the output \p Position, or nothing if \p F also reads
/// it back.
std::optional<SmallVector<StoreRun>> findStoreRuns(llvm::Function &F,
                                                   unsigned Position);

/// Replaces \p Run with a store of what \p Edit makes of its values.
void editStoreRun(ShaderBuilder &B, const StoreRun &Run,
                  llvm::function_ref<void(PositionParts &)> Edit);

/// Makes the mesh shader \p F collect its positions in workgroup memory, where
/// they start as (0, 0, 0, 1). At its end, it stores what \p Edit makes of
/// each. This works for any shader, but costs memory and two barriers.
void stagePositions(ShaderBuilder &B, Interface &IF, llvm::Function &F,
                    llvm::function_ref<void(PositionParts &)> Edit);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_STATE_MESHPOSITION_H
