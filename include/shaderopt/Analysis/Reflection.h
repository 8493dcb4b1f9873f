//===- Reflection.h - The reflection ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes a shader to the program that runs it, as docs/reflection.md says.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_REFLECTION_H
#define SHADEROPT_ANALYSIS_REFLECTION_H

#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/Features.h"

namespace shaderopt {

/// OpenGL's `gl_BaseVertex` is 0 in a draw without indices, and nothing else
/// tells a shader the first vertex of that draw. So `base_vertex` is the sum of
/// `gl_BaseVertex` and an `int` uniform, which has this location.
inline constexpr unsigned FirstVertexLocation = 0;

inline bool needsFirstVertex(const Varying &V, const Environment &Env) {
  return V.Builtin == Builtin::BaseVertex && Env.isOpenGL();
}

/// The JSON text. \p Usage has an entry for each resource.
std::string reflect(const llvm::Module &M, const Interface &IF,
                    ArrayRef<ResourceUsage> Usage, const Environment &Env,
                    const Requirements &Needs);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_REFLECTION_H
