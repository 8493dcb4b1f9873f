//===- InitializeOutputs.h - Complete the outputs ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-initialize-outputs`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H
#define SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes each vector of floats that a vertex has at a location start as
/// (0, 0, 0, 1), as it does on Maxwell. A shader that has only
///
///     call void @shader.output.store.v3f32(i32 1, i32 0, i32 0, <3 x float>
///     %v)
///
/// gets this at its start, and a geometry shader also after each vertex:
///
///     call void @shader.output.store.f32(i32 1, i32 0, i32 3, float 1.0)
///
/// Ensures:  each such output is whole when its vertex is finished. Arrays,
///           patch values and the outputs of mesh shaders are as they were.
class InitializeOutputsPass
    : public llvm::PassInfoMixin<InitializeOutputsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_INITIALIZEOUTPUTS_H
