//===- CombineSamplers.h - Joins textures with samplers ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-combine-samplers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_COMBINESAMPLERS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_COMBINESAMPLERS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// OpenGL has no sampler apart from a texture, so each pair that the shader
/// uses becomes a resource. A fetch or a query shares a pair if there is one.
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
