//===- AssignBindings.h - Give resources free bindings ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-assign-bindings, which gives each resource that lacks one a
/// Vulkan descriptor set and binding.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNBINDINGS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNBINDINGS_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Numbers the resources that have no binding yet, for Vulkan. Each stage of a
/// pipeline has its own descriptor set or its own bindings in one, so that
/// stages which are translated separately never collide. In a pixel shader:
///
///     before: !{!"descriptor", !"sampler", ...}
///     after:  !{!"descriptor", !"sampler", ..., !"set", i32 1,
///               !"binding", i32 0}
///
/// Ensures:  each resource that is used or kept has a set and a binding, and
///           those that had them keep them. Unbounded arrays come last.
class AssignBindingsPass : public llvm::PassInfoMixin<AssignBindingsPass> {
public:
  explicit AssignBindingsPass(const BindingOptions &Options)
      : First(Options.FirstAutomatic) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;
  static constexpr LegalSet Ensures = {Legal::Bindings};

private:
  std::optional<BindingPoint> First;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_ASSIGNBINDINGS_H
