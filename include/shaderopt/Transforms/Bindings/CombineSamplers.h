//===- CombineSamplers.h - Joins textures with samplers ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-combine-samplers, which replaces each pair of a texture and
/// a sampler with a combined image sampler.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_COMBINESAMPLERS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_COMBINESAMPLERS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes a resource of each pair of a texture and a sampler that the shader
/// uses, since OpenGL has no separate samplers. A fetch or a query reuses one
/// of its texture's pairs if there is one.
///
///     %t = call @llvm.shader.handle(t0, 0, false)
///     %s = call @llvm.shader.handle(s1, 0, false)
///     %texel = call @llvm.shader.sample(%t, %s, %uv, ...)
///
/// becomes
///
///     %pair = call @llvm.shader.handle(t0 with s1, 0, false)
///     %texel = call @llvm.shader.sample(%pair, token none, %uv, ...)
///
/// Ensures:  no handle names a sampler or a sampled image, and no resource is
///           kept that nothing uses. `Sampler` names the sampler of each pair.
/// Refuses:  an array of samplers that is indexed at run time.
class CombineSamplersPass : public llvm::PassInfoMixin<CombineSamplersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Handles};
};

/// Does the same for the textures that \p Wanted accepts.
void combineSamplers(llvm::Module &M, Interface &IF,
                     llvm::function_ref<bool(const Resource &)> Wanted);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_COMBINESAMPLERS_H
