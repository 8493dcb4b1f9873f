//===- Functions.h - The steps that recover functions -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the matchers that shader-recover-functions runs. Each returns
/// whether it has replaced anything, and leaves the old instructions unused.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_READABILITY_FUNCTIONS_H
#define SHADEROPT_LIB_TRANSFORMS_READABILITY_FUNCTIONS_H

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace shaderopt {
class ShaderBuilder;
class ValueFacts;
} // namespace shaderopt

namespace shaderopt::formulas {

class InvariantValues;

bool recoverFloatFunctions(llvm::Function &F, ShaderBuilder &B,
                           ValueFacts &Facts, InvariantValues &Invariant);
bool recoverCrossProducts(llvm::BasicBlock &Block, ShaderBuilder &B,
                          InvariantValues &Invariant);

} // namespace shaderopt::formulas

#endif // SHADEROPT_LIB_TRANSFORMS_READABILITY_FUNCTIONS_H
