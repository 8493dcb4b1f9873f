//===- Ladders.h - Flattens else-if chains ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives a long else-if chain a single merge block.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_LADDERS_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_LADDERS_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace shaderopt::controlflow {

/// Unoptimised code ends each `if` of a chain in a block of its own, which only
/// passes values on to the next. Such a chain would nest as deep as it is long,
/// so this merges those blocks where there are many.
///
/// \p Order is all blocks of a function in reverse post-order, and stays so.
void flattenLadders(SmallVectorImpl<llvm::BasicBlock *> &Order);

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_LADDERS_H
