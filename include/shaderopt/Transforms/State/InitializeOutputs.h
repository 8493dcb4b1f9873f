//===- InitializeOutputs.h - Complete the outputs ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-initialize-outputs, which gives the components of float
/// outputs that a shader leaves unwritten the defaults (0, 0, 0, 1).
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H
#define SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives each per-vertex float output with a location the initial value (0, 0,
/// 0, 1), as it has on Maxwell. A shader that has only
///
///     call void @llvm.shader.output.store(1, 0, 0, <3 x float> %v)
///
/// gets this at its start, and a geometry shader also after each vertex:
///
///     call void @llvm.shader.output.store(1, 0, 3, float 1.0)
///
/// Ensures:  each such output is fully written when its vertex is emitted.
///           Arrays, patch constants and the outputs of mesh shaders are
///           unchanged.
class InitializeOutputsPass
    : public llvm::PassInfoMixin<InitializeOutputsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H
