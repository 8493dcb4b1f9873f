//===- Reflect.h - Makes the reflection -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gathers the reflection from the interface, the code and the features that
/// the output needs.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_REFLECT_H
#define SHADEROPT_ANALYSIS_REFLECT_H

#include "shaderopt/Analysis/Reflection.h"
#include "shaderopt/Support/Environment.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// OpenGL's `gl_BaseVertex` is 0 in a draw without indices, and nothing else
/// tells a shader the first vertex of that draw. So `base_vertex` is the sum of
/// `gl_BaseVertex` and an `int` uniform, which has this location.
inline constexpr unsigned FirstVertexLocation = 0;

inline bool needsFirstVertex(const Varying &V, const Environment &Env) {
  return V.Builtin == Builtin::BaseVertex && !Env.has(Native::FirstVertex);
}

/// The names that a writer has given to the parts of the interface, by their
/// positions. The lists are empty unless a host may need them.
struct DeclaredNames {
  std::vector<ResourceNames> Resources;
  std::vector<std::string> Inputs, Outputs;
};

/// With \p ListsUnread, it lists the inputs that the output does not declare
/// too. Only Vulkan's extensions are filled in.
Reflection reflect(const llvm::Module &M, Interface IF, const Environment &Env,
                   const FeatureSet &Needs, bool ListsUnread,
                   DeclaredNames Names = {});

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_REFLECT_H
