//===- ShaderTarget.h - The GPU that LLVM's passes see ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes a GPU to LLVM's passes and analyses: which values are divergent,
/// and that there are neither lookup tables nor a C library.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_SHADERTARGET_H
#define SHADEROPT_LIB_DRIVER_SHADERTARGET_H

#include "llvm/Analysis/TargetTransformInfo.h"

namespace shaderopt {

/// The cost model for a function of a shader.
llvm::TargetTransformInfo getShaderTTI(const llvm::Function &F);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_SHADERTARGET_H
