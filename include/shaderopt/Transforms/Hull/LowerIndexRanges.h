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
/// Requires: nothing.
/// Ensures:  no `range.load` or `range.store` is left. With a constant index,
/// or
///           in a range over the rows of one array varying, it is one access to
///           that varying. Otherwise a load reads a private array that holds a
///           copy of the range, and a store branches to the varying.
/// Refuses:  a range that is no constant table of 32-bit varyings.
class LowerIndexRangesPass : public llvm::PassInfoMixin<LowerIndexRangesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_HULL_LOWERINDEXRANGES_H
