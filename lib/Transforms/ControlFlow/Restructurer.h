//===- Restructurer.h - Carries out a region plan ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a reducible function into a structured one.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_RESTRUCTURER_H
#define SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_RESTRUCTURER_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Function;
} // namespace llvm

namespace shaderopt::controlflow {

class RegionPlan;

/// Orders the blocks of \p F as \p Plan says, and adds the blocks and selectors
/// that `StructuredCFG` needs. After an error \p F is not valid IR.
Error restructure(llvm::Function &F, const RegionPlan &Plan);

} // namespace shaderopt::controlflow

#endif // SHADEROPT_LIB_TRANSFORMS_CONTROLFLOW_RESTRUCTURER_H
