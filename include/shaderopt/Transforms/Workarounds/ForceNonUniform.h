//===- ForceNonUniform.h - Distrusts resource indices -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-force-non-uniform, which marks every computed index into a
/// resource array as non-uniform.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Marks each computed index into an array of resources as non-uniform. Some
/// games leave out `NonUniformResourceIndex`, which not all hardware needs.
///
///     %t = call @llvm.shader.handle(0, %i, false)
///
/// becomes
///
///     %t = call @llvm.shader.handle(0, %i, true)
class ForceNonUniformPass : public llvm::PassInfoMixin<ForceNonUniformPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_FORCENONUNIFORM_H
