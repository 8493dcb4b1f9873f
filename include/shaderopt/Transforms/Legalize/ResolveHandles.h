//===- ResolveHandles.h - Traces accesses to resources ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-resolve-handles, which removes each `phi` and `select` of
/// resource handles.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEHANDLES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEHANDLES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Traces every access to one declared resource, since neither Vulkan SPIR-V
/// nor GLSL can choose between handles at run time.
///
///     %a = call @llvm.shader.handle(0, 2, false)
///     %b = call @llvm.shader.handle(0, 5, false)
///     %h = select i1 %c, %a, %b
///
/// becomes
///
///     %i = select i1 %c, i32 2, i32 5
///     %h = call @llvm.shader.handle(0, %i, true)
///
/// Ensures:  no `phi` or `select` has a handle type, and no `counter` is left.
///           A choice within one array becomes a non-uniform index. Any other
///           becomes a branch, or for an access that takes derivatives, a
///           `select` among the results of all.
/// Refuses:  a handle with no origin, and too many resources reaching one
///           access.
class ResolveHandlesPass : public llvm::PassInfoMixin<ResolveHandlesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
  static constexpr LegalSet Ensures = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEHANDLES_H
