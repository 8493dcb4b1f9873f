//===- ExpandIntrinsics.h - Expands LLVM's intrinsics -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the intrinsics that targets lack as arithmetic.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDINTRINSICS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDINTRINSICS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Writes the intrinsics that targets lack as arithmetic, and drops hints.
///
/// Ensures:  each intrinsic is legal, or will be once its types are.
/// Refuses:  any other, by name.
class ExpandIntrinsicsPass : public llvm::PassInfoMixin<ExpandIntrinsicsPass> {
public:
  explicit ExpandIntrinsicsPass(LegalizeOptions Options = {})
      : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Memory};
  static constexpr LegalSet Ensures = {Legal::Intrinsics};

private:
  LegalizeOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDINTRINSICS_H
