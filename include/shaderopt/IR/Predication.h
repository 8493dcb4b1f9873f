//===- Predication.h - Runs code on a condition -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Puts one instruction under a branch.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_PREDICATION_H
#define SHADEROPT_IR_PREDICATION_H

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace shaderopt {

/// Makes \p I run only where \p Condition holds, and give zero elsewhere. This
/// takes time for the rest of the block, so treat a block from its end.
void runOnlyIf(llvm::Value *Condition, llvm::Instruction &I);

} // namespace shaderopt

#endif // SHADEROPT_IR_PREDICATION_H
