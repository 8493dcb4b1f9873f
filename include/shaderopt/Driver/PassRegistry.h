//===- PassRegistry.h - The passes by name ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the project's passes known to LLVM's pipeline parser.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_PASSREGISTRY_H
#define SHADEROPT_DRIVER_PASSREGISTRY_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Function;
class PassBuilder;
template <typename IRUnitT, typename... ExtraArgTs> class AnalysisManager;
} // namespace llvm

namespace shaderopt {

/// Registers every `shader-...` pass and pipeline, and the interface analysis.
/// Call it before \p Builder registers its analyses. If \p Builder has
/// instrumentation, this also gives shaders the analyses below, and keeps the
/// passes of LLVM that ignore `convergent` away from them.
void registerShaderPasses(llvm::PassBuilder &Builder);

/// Registers the analyses that describe a GPU: its cost model, its sources of
/// divergence and its lack of a C library. Without them, LLVM's uniformity
/// analysis calls every value uniform. Call it before a PassBuilder registers
/// its own.
void registerTargetAnalyses(llvm::AnalysisManager<llvm::Function> &FAM);

/// Lists the project's passes with their parameters, and then LLVM's.
void printPassNames(raw_ostream &OS);

struct TranslateOptions;

/// Prints the passes that run between the front end and the writer, with their
/// parameters, as `-passes` takes them. If the options have such a pipeline,
/// prints that as it was parsed.
Error printPipeline(raw_ostream &OS, const TranslateOptions &Options);

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_PASSREGISTRY_H
