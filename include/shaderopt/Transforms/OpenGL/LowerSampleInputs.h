//===- LowerSampleInputs.h - Interpolates at the current sample -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-lower-sample-inputs, which replaces the `sample` qualifier
/// of inputs with explicit interpolation, for OpenGL.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_LOWERSAMPLEINPUTS_H
#define SHADEROPT_TRANSFORMS_OPENGL_LOWERSAMPLEINPUTS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Interpolates per-sample inputs explicitly. OpenGL's linkers want `sample` on
/// both sides of a varying, but only the pixel shader knows of it. Reading
/// `sample_id` turns on sample shading just as well.
///
///     %x = call float @llvm.shader.input.load(0, 0, 0)
///
/// becomes
///
///     %sample = call i32 @llvm.shader.input.load(sample_id, 0, 0)
///     %x = call float @llvm.shader.input.interpolate(0, 0, 0, %sample)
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
