//===- Requirements.h - What the output needs of a device -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the features and extensions that some output needs from the output
/// itself, so that the two cannot disagree.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_REQUIREMENTS_H
#define SHADEROPT_LIB_DRIVER_REQUIREMENTS_H

#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/Support/Features.h"

namespace shaderopt {

/// Adds the features that a target's own module needs and, for Vulkan, the
/// device extensions that are not core in the environment.
Error addSPIRVRequirements(ArrayRef<uint8_t> Bytes, const Environment &Env,
                           Requirements &Needs);

/// Adds the features that no capability stands for.
void addInterfaceRequirements(const Interface &IF,
                              ArrayRef<ResourceUsage> Usage,
                              Requirements &Needs);

/// Adds the extensions that OpenGL GLSL requires.
void addGLSLRequirements(StringRef Source, Requirements &Needs);

/// Refuses output that needs what the device lacks.
Error checkRequirements(const Requirements &Needs, const Environment &Env);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_REQUIREMENTS_H
