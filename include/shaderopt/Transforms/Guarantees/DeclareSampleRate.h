//===- DeclareSampleRate.h - Asks for sample shading ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes a shader whose built-in input is read at the sample run for each one.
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
/// \code
///   %x = input.load(frag_coord, 0)
/// \endcode
/// becomes, if `frag_coord` has that sampling:
/// \code
///   %corner = floor(input.load(frag_coord, 0))
///   %x = fadd %corner, input.load(sample_position, 0)
/// \endcode
///
/// Ensures:  such a shader has the input, which targets keep even if nothing
///           reads it.
/// Refuses:  nothing.
class DeclareSampleRatePass
    : public llvm::PassInfoMixin<DeclareSampleRatePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_DECLARESAMPLERATE_H
