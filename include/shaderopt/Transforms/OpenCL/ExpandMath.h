//===- ExpandMath.h - Graphics arithmetic for OpenCL ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes out the arithmetic that OpenCL's library lacks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENCL_EXPANDMATH_H
#define SHADEROPT_TRANSFORMS_OPENCL_EXPANDMATH_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Writes the operations on vectors, matrices, bit fields and packed numbers as
/// plain arithmetic.
///
/// Ensures:  legal IR. Each arithmetic operation that is left works on one
///           component at a time and is one of OpenCL's functions, or packs or
///           unpacks two halves.
class ExpandMathPass : public llvm::PassInfoMixin<ExpandMathPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = LegalValues;
  static constexpr LegalSet Ensures = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENCL_EXPANDMATH_H
