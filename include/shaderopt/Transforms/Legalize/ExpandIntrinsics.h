//===- ExpandIntrinsics.h - Expands LLVM's intrinsics -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-intrinsics, which expands the LLVM intrinsics that
/// targets lack into arithmetic.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDINTRINSICS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDINTRINSICS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Expands the intrinsics that targets lack into arithmetic, and drops hints
/// such as `llvm.assume`.
///
///     %r = call i32 @llvm.usub.sat.i32(i32 %x, i32 %y)
///
/// becomes
///
///     %m = call i32 @llvm.umax.i32(i32 %x, i32 %y)
///     %r = sub i32 %m, %y
///
/// Ensures:  each intrinsic is legal, or will be once its types are.
/// Refuses:  an intrinsic that is neither legal nor has an expansion.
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
