//===- LLVMPasses.h - Running LLVM's own passes -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The two steps that need LLVM's analyses. Only a translation that has one of
/// them pays for setting those up.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_LLVMPASSES_H
#define SHADEROPT_LIB_DRIVER_LLVMPASSES_H

#include "Component.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// `shader-llvm-optimize`: runs the passes of LLVM that make `-O2` smaller than
/// `-O1`.
class LLVMOptimizerPass : public llvm::PassInfoMixin<LLVMOptimizerPass> {
public:
  explicit LLVMOptimizerPass(
      llvm::PassInstrumentationCallbacks *Instrumentation)
      : Instrumentation(Instrumentation) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

private:
  llvm::PassInstrumentationCallbacks *Instrumentation;
};

/// Runs the pipeline of `-passes` as `opt` would: with the interface in
/// metadata, where any pass may change it. Verifies what it leaves.
class UserPipelinePass : public llvm::PassInfoMixin<UserPipelinePass> {
public:
  explicit UserPipelinePass(const Job &J) : J(J) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);

private:
  const Job &J;
};

/// Registers the analyses that describe a GPU to LLVM's passes. They take the
/// place of those that are registered later.
void registerTargetAnalyses(llvm::FunctionAnalysisManager &FAM);

/// Parses `-passes` and runs it on \p M, unless that is null. If \p Text is
/// given, the parsed pipeline is printed there.
Error runPassPipeline(llvm::Module *M, const Job &J,
                      raw_ostream *Text = nullptr);

/// Lets options such as `--print-after` name the project's passes and LLVM's.
void registerPassNames(llvm::PassInstrumentationCallbacks &Instrumentation);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_LLVMPASSES_H
