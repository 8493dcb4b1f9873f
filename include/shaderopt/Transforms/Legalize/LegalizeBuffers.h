//===- LegalizeBuffers.h - Fits loads to uniform buffers --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits the loads that a uniform buffer's rows cannot express.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEBUFFERS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_LEGALIZEBUFFERS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Targets declare a uniform buffer as rows of four 32-bit words, so a load of
/// anything else becomes loads of the words that hold it.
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
