//===- DeadCode.h - Removes unused instructions -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes dead code, with knowledge of the effects of shader operations. This
/// header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_SCALAR_DEADCODE_H
#define SHADEROPT_TRANSFORMS_SCALAR_DEADCODE_H

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace shaderopt {

/// Erases each instruction that has no effect and that only such ones use.
void removeDeadCode(llvm::Function &F);

/// Leaves those phis of a loop unused whose values only go round it.
void breakDeadCycles(llvm::BasicBlock &Header);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_SCALAR_DEADCODE_H
