//===- LowerIndexRanges.h - Turns index ranges into arrays ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-lower-index-ranges, which lowers indexed accesses to a range
/// of input or output registers to accesses to varyings.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H
#define SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Lowers the accesses that index a range of signature registers, in any stage.
/// If `@range` lists the x components of inputs 0 and 1,
///
///     %x = call float @llvm.shader.range.load(@range, false, %i)
///
/// becomes a load from a private copy of the two, whose third element is 0:
///
///     %j = call i32 @llvm.umin(%i, 2)
///     %p = getelementptr [3 x float], ptr %copy, i32 0, i32 %j
///     %x = load float, ptr %p
///
/// Ensures:  no `range.load` or `range.store` is left. An access with a
///           constant index, or one that is known to stay within the rows of
///           one array varying, becomes one access to that varying. Any other
///           load reads a private array that holds a copy of the range, and any
///           other store branches to the varying. Past the end of the range, a
///           load gives 0 and a store is dropped.
/// Refuses:  a range that is no constant table of 32-bit varyings.
class LowerIndexRangesPass : public llvm::PassInfoMixin<LowerIndexRangesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H
