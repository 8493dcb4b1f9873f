//===- RandomProgram.h - Random illegal programs ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes programs out of the types, intrinsics and memory accesses that targets
/// do not take.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_LEGALIZE_RANDOMPROGRAM_H
#define SHADEROPT_UNITTESTS_LEGALIZE_RANDOMPROGRAM_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace shaderopt::test {

/// Adds a function that depends on \p Seed alone. It reads words from `@input`,
/// and passes each word of each result to `@output`.
llvm::Function *createRandomProgram(llvm::Module &M, unsigned Seed);

} // namespace shaderopt::test

#endif // SHADEROPT_UNITTESTS_LEGALIZE_RANDOMPROGRAM_H
