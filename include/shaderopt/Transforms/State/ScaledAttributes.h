//===- ScaledAttributes.h - Converts vertex inputs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-scaled-attributes, which emulates the scaled vertex formats
/// by reading integers and converting them.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H
#define SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Turns a float input of a vertex shader into an integer that the shader
/// converts, if the `attribute-format` of its location says so. A host without
/// the scaled formats then binds the integer format of the same size.
///
///     %v = call float @llvm.shader.input.load(0, 0, 0)
///
/// becomes
///
///     %n = call i32 @llvm.shader.input.load(0, 0, 0)
///     %v = sitofp i32 %n to float
///
/// Refuses:  an array or a matrix whose locations differ in their formats.
class ScaledAttributesPass : public StatePass<ScaledAttributesPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H
