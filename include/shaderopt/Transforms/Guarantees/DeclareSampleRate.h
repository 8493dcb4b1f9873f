//===- DeclareSampleRate.h - Asks for sample shading ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-declare-sample-rate, which turns on sample shading for a
/// pixel shader that reads a built-in input per sample.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_DECLARESAMPLERATE_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_DECLARESAMPLERATE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Adds the input `sample_position` to a pixel shader that has a built-in input
/// with the sampling `sample`. GLSL cannot give a built-in that qualifier, and
/// not all Vulkan drivers heed it there, but `sample_position` turns on sample
/// shading everywhere.
///
///     %x = input.load(frag_coord, 0)
///
/// becomes, if `frag_coord` has that sampling:
///
///     %corner = floor(input.load(frag_coord, 0))
///     %x = fadd %corner, input.load(sample_position, 0)
///
/// Ensures:  such a shader has the input, which targets keep even if nothing
///           reads it.
class DeclareSampleRatePass
    : public llvm::PassInfoMixin<DeclareSampleRatePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_DECLARESAMPLERATE_H
