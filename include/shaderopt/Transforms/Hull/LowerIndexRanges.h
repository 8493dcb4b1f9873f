//===- LowerIndexRanges.h - Turns index ranges into arrays ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns index ranges into arrays.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H
#define SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces accesses to a range of signature registers, in any stage.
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
