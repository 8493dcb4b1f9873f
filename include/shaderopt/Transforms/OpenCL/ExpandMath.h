//===- ExpandMath.h - Graphics arithmetic for OpenCL ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-opencl-expand-math, which expands the vector, matrix and bit
/// operations that OpenCL's library lacks.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENCL_EXPANDMATH_H
#define SHADEROPT_TRANSFORMS_OPENCL_EXPANDMATH_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Expands the operations on vectors, matrices, bit fields and packed numbers
/// into plain arithmetic.
///
///     %d = call float @llvm.shader.dot(<2 x float> %a, <2 x float> %b)
///
/// becomes
///
///     %p = fmul <2 x float> %a, %b
///     %d = fadd float %p.x, %p.y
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
