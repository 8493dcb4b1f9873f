//===- PointSize.h - The size of points -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-point-size, which supplies and clamps the point size.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_POINTSIZE_H
#define SHADEROPT_TRANSFORMS_STATE_POINTSIZE_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Gives `point-size` to a shader that writes no point size, and clamps the
/// size to `point-size-min` and `point-size-max`. Each applies only if it is
/// set.
///
/// With `point-size-max=64`,
///
///     call void @llvm.shader.output.store(point_size, 0, 0, %size)
///
/// becomes
///
///     %clamped = call float @llvm.minimumnum(%size, 64.0)
///     call void @llvm.shader.output.store(point_size, 0, 0, %clamped)
///
/// Ensures:  each vertex has that size when it is emitted.
/// Refuses:  mesh shaders.
class PointSizePass : public StatePass<PointSizePass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_POINTSIZE_H
