//===- ScaledAttributes.h - Converts vertex inputs --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the pass `shader-scaled-attributes`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H
#define SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H

#include "shaderopt/Transforms/State/StatePass.h"

namespace shaderopt {

/// Makes a float input of a vertex shader an integer that the shader converts,
/// if the `attribute-format` of its location says so. A host without the scaled
/// formats then binds the integer format of the same size.
///
///     %v = input.load.f32(0, ...)         %n = input.load.i32(0, ...)
///                                         %v = sitofp i32 %n to float
///
/// Refuses:  an array or a matrix whose locations differ in their formats.
class ScaledAttributesPass : public StatePass<ScaledAttributesPass> {
public:
  using StatePass::StatePass;
  static Error apply(StateBuilder &B);
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_STATE_SCALEDATTRIBUTES_H
