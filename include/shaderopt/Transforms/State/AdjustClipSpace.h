//===- AdjustClipSpace.h - Flips y and widens depth -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-adjust-clip-space, which flips the position's y or converts
/// its depth range, for a host with another clip space.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_ADJUSTCLIPSPACE_H
#define SHADEROPT_TRANSFORMS_STATE_ADJUSTCLIPSPACE_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/State/ClipSpaceOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Changes the position before each vertex is emitted. Run it only on the last
/// stage before the rasterizer. With `flip-y`,
///
///     ret void
///
/// becomes
///
///     %y = call float @llvm.shader.output.load(position, 0, 1)
///     %flipped = fneg float %y
///     call void @llvm.shader.output.store(position, 0, 1, %flipped)
///     ret void
///
/// Ensures:  the outputs of hull shaders, and of shaders that write no
///           position, are unchanged.
class AdjustClipSpacePass : public llvm::PassInfoMixin<AdjustClipSpacePass> {
public:
  explicit AdjustClipSpacePass(ClipSpaceOptions Options) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const;
  static constexpr LegalSet Requires = {Legal::Calls};

private:
  ClipSpaceOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_ADJUSTCLIPSPACE_H
