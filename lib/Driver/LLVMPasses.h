//===- LLVMPasses.h - Running LLVM's own passes -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the two steps that need LLVM's analyses. Only a translation that
/// has one of them pays for setting those up.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_LLVMPASSES_H
#define SHADEROPT_LIB_DRIVER_LLVMPASSES_H

#include "Component.h"
#include "llvm/IR/PassManager.h"
#include <array>
#include <variant>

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

/// Where the passes run that plugins add at LLVM's extension points.
enum class ExtensionPlace : uint8_t { BeforeLevel, AfterLevel };

/// Those passes, if the pipeline itself runs in a host's pass manager.
struct HostExtensions {
  std::array<llvm::ModulePassManager, 2> ByPlace;
};

/// Passes that the project does not list: a pipeline's text, or what plugins
/// add at one place.
using ForeignPasses = std::variant<StringRef, ExtensionPlace>;

/// Whether a translation with these options runs any.
bool runsForeignPasses(const TranslateOptions &Options);

/// Runs such passes as `opt` would: with the interface in metadata, where any
/// pass may change it. Verifies what they leave.
class ForeignPipelinePass : public llvm::PassInfoMixin<ForeignPipelinePass> {
public:
  ForeignPipelinePass(const Job &J, ForeignPasses Which) : J(J), Which(Which) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  /// Like a pass manager, it is left out of dumps and timings by this name.
  static StringRef name() { return "ForeignPassManager"; }
  void printText(raw_ostream &OS) const;

private:
  const Job &J;
  ForeignPasses Which;
};

/// Builds \p Which and runs it on \p M, unless that is null. If \p Text is
/// given, the pipeline is printed there.
Error runPassPipeline(llvm::Module *M, const Job &J, ForeignPasses Which,
                      raw_ostream *Text = nullptr);

/// The name that `-passes` takes for a class of the project's, or else \p
/// ClassName.
StringRef findPassName(StringRef ClassName);

/// Lets options such as `--print-after` name the project's passes and LLVM's.
void registerPassNames(llvm::PassInstrumentationCallbacks &Instrumentation);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_LLVMPASSES_H
