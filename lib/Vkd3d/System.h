//===- System.h - The system's own vkd3d-shader -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Forwards to the system's vkd3d-shader what shader-opt does not implement:
/// HLSL, effects, and the targets other than SPIR-V and GLSL.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_SYSTEM_H
#define SHADEROPT_LIB_VKD3D_SYSTEM_H

#include "Call.h"

namespace shaderopt::vkd3d {

/// Whether a request is one that shader-opt serves by itself.
bool isBytecode(Source From);
bool isOwnTarget(Target To);

/// Calls the system's \p Function, which is `vkd3d_shader_compile` or has its
/// type. \p What names the request in an error.
Error callSystem(const char *Function, const Twine &What, const Request &R,
                 Call &C, std::string &Output);

/// What this library and the system's can do together.
ArrayRef<Source> getSources();
ArrayRef<Target> getTargets(Source From);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_SYSTEM_H
