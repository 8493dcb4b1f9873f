//===- ForwardBuiltins.h - Makes built-ins plain ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-forward-builtins, which passes the layer and the viewport
/// index on to a geometry shader, on devices where no earlier stage may write
/// them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_FORWARDBUILTINS_H
#define SHADEROPT_TRANSFORMS_FEATURES_FORWARDBUILTINS_H

#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Where only a geometry shader may choose the layer or the viewport, makes
/// such an output of a vertex or domain shader an ordinary one at the next free
/// location. Its `Forwards` says which built-in a geometry shader must copy it
/// to. An output that is always 0 is removed instead.
///
/// Nothing is forwarded if the device has no geometry shaders, or if stream
/// output captures this stage.
///
///     before: !{!"builtin", !"layer"}
///     after:  !{!"name", !"forwarded_layer", !"forwards", !"layer", ...}
class ForwardBuiltinsPass : public EnvironmentPass<ForwardBuiltinsPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_FORWARDBUILTINS_H
