//===- DefaultPointSize.h - Gives points a size -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-default-point-size, which writes a point size of 1 in
/// shaders that may draw points and write no size.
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

/// Writes a point size of 1 in a stage that may make points and gives them no
/// size, if the source promises that default. Vulkan leaves the size undefined.
/// The shader gets this at its start, and a geometry shader for each vertex:
///
///     call void @llvm.shader.output.store(point_size, 0, 0, float 1.0)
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
