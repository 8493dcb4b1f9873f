//===- Interlock.h - A pixel's critical section -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Wraps a whole pixel shader in a fragment interlock, for source formats that
/// order their accesses without marking a critical section.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_INTERLOCK_H
#define SHADEROPT_IR_INTERLOCK_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// Whether the inputs of a pixel shader make it run for each sample.
bool runsPerSample(const Interface &IF);

/// Makes all of the finished entry point \p F an ordered critical section.
void addInterlock(ShaderBuilder &B, Interface &IF, llvm::Function &F);

} // namespace shaderopt

#endif // SHADEROPT_IR_INTERLOCK_H
