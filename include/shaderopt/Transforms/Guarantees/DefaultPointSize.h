//===- DefaultPointSize.h - Gives points a size -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-default-point-size.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_DEFAULTPOINTSIZE_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_DEFAULTPOINTSIZE_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct PointSizeOptions {
  /// Whether the device lets no later stage give a size, and then takes 1.
  bool VertexOnly = false;
  /// Whether the hull shader has asked for points.
  bool PointMode = false;
};

/// Keeps the promise that a point is one pixel wide: a stage that may make
/// points, and gives them no size, writes 1. Vulkan leaves that size undefined.
class DefaultPointSizePass : public llvm::PassInfoMixin<DefaultPointSizePass> {
public:
  explicit DefaultPointSizePass(PointSizeOptions Options) : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const;

private:
  PointSizeOptions Options;
};

/// Reads `vertex-only`, `point-mode` or nothing.
Expected<PointSizeOptions> parsePointSizeOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_DEFAULTPOINTSIZE_H
