//===- LoopExits.h - Warp operations on a loop's way out --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Preserves which lanes run a warp operation after a loop. Lanes that leave a
/// loop reconverge only where they pop the flow stack, so the warp operations
/// before that must stay in the loop.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_LOOPEXITS_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_LOOPEXITS_H

#include "FlowGraph.h"
#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::maxwell {

/// An instruction or block of the IR, with the stack that it runs under.
template <typename T> using WithStack = std::pair<T *, uint32_t>;

/// For each of \p WarpOps that follows a loop whose stack entry is still there,
/// adds an edge back to that loop which is never taken. \p Blocks has every
/// block that could head a loop.
void keepExitsInLoops(ShaderBuilder &B, const FlowGraph &Graph,
                      ArrayRef<WithStack<llvm::BasicBlock>> Blocks,
                      ArrayRef<WithStack<llvm::Instruction>> WarpOps);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_LOOPEXITS_H
