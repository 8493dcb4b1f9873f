//===- AdjustClipSpace.h - Flips y and widens depth -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-adjust-clip-space.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_ADJUSTCLIPSPACE_H
#define SHADEROPT_TRANSFORMS_STATE_ADJUSTCLIPSPACE_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/State/ClipSpaceOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Changes the position as each vertex is finished. Only the last stage before
/// the rasterizer should have this done.
///
/// Ensures:  hull shaders, and those that write no position, are as they were.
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
