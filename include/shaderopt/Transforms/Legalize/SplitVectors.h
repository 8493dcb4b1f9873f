//===- SplitVectors.h - Splits illegal vectors ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-split-vectors, which replaces vectors of illegal types with
/// their components.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_SPLITVECTORS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_SPLITVECTORS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Replaces the vectors that targets lack with their components.
///
///     %s = fadd <8 x float> %a, %b
///
/// becomes
///
///     %s.0 = fadd float %a.0, %b.0
///     ...
///     %s.7 = fadd float %a.7, %b.7
///
/// Ensures:  each vector has 2 to 4 components of a legal type.
/// Refuses:  a vector with too many components.
class SplitVectorsPass : public llvm::PassInfoMixin<SplitVectorsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Variables, Legal::Intrinsics,
                                        Legal::Aggregates};
  static constexpr LegalSet Ensures = {Legal::Vectors};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_SPLITVECTORS_H
