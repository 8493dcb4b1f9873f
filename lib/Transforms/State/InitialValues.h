//===- InitialValues.h - Outputs that start as (0, 0, 0, 1) -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Completes an output that some path leaves unwritten.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_STATE_INITIALVALUES_H
#define SHADEROPT_LIB_TRANSFORMS_STATE_INITIALVALUES_H

#include "shaderopt/IR/Interface.h"

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt {

/// Makes \p Output, a vector of floats, start as (0, 0, 0, 1) in each vertex of
/// the entry point \p F. Returns whether that took a store.
bool initializeOutput(llvm::Function &F, Interface &IF, unsigned Output);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_STATE_INITIALVALUES_H
