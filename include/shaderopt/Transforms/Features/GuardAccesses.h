//===- GuardAccesses.h - Checks bounds in code ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-guard-accesses, which adds bounds checks to buffer and image
/// accesses, on devices without robust access.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H
#define SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/EnvironmentPass.h"

namespace shaderopt {

/// Adds bounds checks where the source promises robust access and the device
/// lacks it. Each access to a storage buffer, a texel buffer or an image
/// compares its address with the size: past the end, a load gives 0 and a store
/// does nothing. A shader cannot query the size of a uniform buffer, so those
/// are unchanged.
///
///     call void @llvm.shader.buffer.store(%b, 0, 0, 12, i32 %x)
///
/// becomes
///
///       %size = call i32 @llvm.shader.buffer.size(%b)
///       %fits = icmp uge i32 %size, 16
///       br i1 %fits, label %store, label %next
///     store:
///       call void @llvm.shader.buffer.store(%b, 0, 0, 12, i32 %x)
class GuardAccessesPass : public EnvironmentPass<GuardAccessesPass> {
public:
  using EnvironmentPass::EnvironmentPass;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static constexpr LegalSet Requires = {Legal::Handles};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_GUARDACCESSES_H
