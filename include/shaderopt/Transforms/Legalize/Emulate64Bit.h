//===- Emulate64Bit.h - 64-bit types in words -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-emulate-64-bit, which emulates doubles and 64-bit integers
/// with 32-bit integers, on devices that lack them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EMULATE64BIT_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EMULATE64BIT_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Computes doubles as integers if the device lacks `float64`, and 64-bit
/// integers in two words if it lacks `int64`. If the language lacks `fma`, a
/// precise one is computed with such integers too. The results are exact.
///
///     %s = add i64 %x, %y         %low = add i32 %x0, %y0
///                                 %carry = zext (icmp ult i32 %low, %y0)
///                                 %high = add i32 (add i32 %x1, %y1), %carry
///
/// Ensures:  such a type is left only in varyings, variables, matrices,
///           atomics, device addresses, wave arithmetic and geometric
///           functions.
/// Refuses:  more instructions of those types than a limit.
class Emulate64BitPass : public EnvironmentPass<Emulate64BitPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = LegalValues | LegalSet{Legal::Calls};
  static constexpr LegalSet Ensures = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_EMULATE64BIT_H
