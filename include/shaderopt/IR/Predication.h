//===- Predication.h - Runs code on a condition -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes a single instruction conditional, by putting it under a branch.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_PREDICATION_H
#define SHADEROPT_IR_PREDICATION_H

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace shaderopt {

/// Makes \p I run only where \p Condition holds, and give zero elsewhere. The
/// time is linear in the rest of the block, so process a block from its end.
void runOnlyIf(llvm::Value *Condition, llvm::Instruction &I);

} // namespace shaderopt

#endif // SHADEROPT_IR_PREDICATION_H
