//===- LowerSampleInputs.h - Interpolates at the current sample -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-lower-sample-inputs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWERSAMPLEINPUTS_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWERSAMPLEINPUTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// OpenGL's linkers want `sample` on both sides of a varying, but only the
/// pixel shader knows of it. Reading the sample's number makes that shader run
/// for each sample just as well.
///
/// Ensures:  no input is sampled at `sample`. Those that were are interpolated
///           at the current sample where they are read.
class LowerSampleInputsPass
    : public llvm::PassInfoMixin<LowerSampleInputsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_LOWERSAMPLEINPUTS_H
