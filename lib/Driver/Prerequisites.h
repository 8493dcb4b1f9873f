//===- Prerequisites.h - What LLVM's passes assume --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Establishes what a few of LLVM's passes assume of a function beyond what the
/// verifier checks. Without that, they crash or change the result.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_PREREQUISITES_H
#define SHADEROPT_LIB_DRIVER_PREREQUISITES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"
#include <string>

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace shaderopt {

/// Splits the critical edges of a function that has an irreducible cycle.
/// `fix-irreducible` miscompiles some of those edges.
class SplitIrreducibleEdgesPass
    : public llvm::PassInfoMixin<SplitIrreducibleEdgesPass> {
public:
  /// Internal: only addPrerequisites puts it in a pipeline.
  static constexpr llvm::StringLiteral Name = "shader-split-irreducible-edges";

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }
};

/// Puts before each such pass in \p Pipeline the ones that it needs. They
/// change nothing in a function that is already as that pass assumes.
std::string addPrerequisites(StringRef Pipeline);

/// Skips `gvn-sink` in a function with convergent operations, which it would
/// merge from the arms of a branch.
void skipUnsoundPasses(llvm::PassInstrumentationCallbacks &Instrumentation);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_PREREQUISITES_H
