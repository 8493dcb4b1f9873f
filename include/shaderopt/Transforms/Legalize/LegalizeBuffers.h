//===- LegalizeBuffers.h - Fits loads to uniform buffers --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-legalize-buffers, which splits the uniform buffer loads that
/// do not fit one 16-byte row of 32-bit words.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEBUFFERS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEBUFFERS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Rebuilds a load from the 32-bit words that hold it, unless it reads such
/// words within one row. Targets declare a uniform buffer as rows of four
/// words.
///
///     %d = call double @llvm.shader.buffer.load(%b, 0, 0, 8)
///
/// becomes
///
///     %words = call <2 x i32> @llvm.shader.buffer.load(%b, 0, 0, 8)
///     %d = bitcast <2 x i32> %words to double
///
/// Ensures:  a load from a uniform buffer, push constants or a shader record
///           has 32-bit components and lies within a row. No buffer load has a
///           status: a buffer is always resident.
/// Refuses:  a buffer load's status that anything but `is.resident` uses.
class LegalizeBuffersPass : public llvm::PassInfoMixin<LegalizeBuffersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Handles};
  static constexpr LegalSet Ensures = {Legal::Buffers};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEBUFFERS_H
