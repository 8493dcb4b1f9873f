//===- Limits.h - What GLSL cannot declare ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks a shader against the limits of Khronos's GLSL compiler.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_LIMITS_H
#define SHADEROPT_LIB_TARGETS_GLSL_LIMITS_H

#include "Stmt.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Environment.h"

namespace shaderopt::glsl {

/// Fails if the declarations of \p IF would not compile.
Error checkLimits(const Interface &IF, const Environment &Env);

/// Fails if a barrier in a hull shader's \p Body is within control flow, or
/// after a `return`.
Error checkPatchBarriers(const Block &Body);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_LIMITS_H
