//===- State.h - A client's pipeline state ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the parameters of a request into options.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_STATE_H
#define SHADEROPT_LIB_VKD3D_STATE_H

#include "Call.h"

namespace shaderopt::vkd3d {

/// Whether the parameters give a vertex shader a fog output, and a pixel shader
/// a fog input.
bool makesFog(const Request &R, bool HasSpecular);
bool takesFog(const Request &R);

/// \p Stage is ShaderOptStageAll if the shader has not been scanned.
Error setState(const Request &R, ShaderOptStage Stage, const Options &To);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_STATE_H
