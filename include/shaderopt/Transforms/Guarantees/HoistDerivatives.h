//===- HoistDerivatives.h - Derivatives in branches -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-hoist-derivatives, which hoists derivatives out of divergent
/// control flow, where Direct3D defines them and Vulkan does not.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_HOISTDERIVATIVES_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_HOISTDERIVATIVES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Takes derivatives before the lanes of a quad part ways. Vulkan and OpenGL
/// leave a derivative undefined unless the whole quad computes it, whereas
/// Direct3D defines that of an input or a constant anywhere.
///
/// A derivative or a `texture.lod` in divergent control flow moves to the end
/// of the nearest dominator that the whole quad runs, with the code that
/// computes its operands. A sample stays where it is, and gets gradients from
/// there:
///
///       br i1 %divergent, label %then, label %next
///     then:
///       %texel = sample(%texture, %sampler, %uv)
///
/// becomes
///
///       %dx = deriv.x(%uv)
///       %dy = deriv.y(%uv)
///       br i1 %divergent, label %then, label %next
///     then:
///       %texel = sample.lod(%texture, %sampler, %uv, %dx, %dy)
///
/// Requires: calls are inlined, since only the entry point is changed. A load
///           from a constant table may move too, so its index is clamped, or
///           `shader-guard-indices` runs afterwards.
/// Ensures:  this is done wherever the operand was computed before the branch,
///           or can be computed there from such values, inputs, constants and
///           uniform buffers. Nothing changes in branches that a quad takes
///           together. A comparison with a cube array, for which GLSL takes no
///           gradients, moves as a whole, if all of its operands allow that. At
///           most eight samples for each dominator have their coordinates
///           computed there; inputs and earlier values do not count.
class HoistDerivativesPass : public llvm::PassInfoMixin<HoistDerivativesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_HOISTDERIVATIVES_H
