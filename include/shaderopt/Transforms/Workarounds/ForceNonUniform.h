//===- ForceNonUniform.h - Distrusts resource indices -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-force-non-uniform.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Says of each computed index into an array of resources that lanes may
/// disagree on it. Some games leave out `NonUniformResourceIndex`, which not
/// all hardware needs.
class ForceNonUniformPass : public llvm::PassInfoMixin<ForceNonUniformPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H
