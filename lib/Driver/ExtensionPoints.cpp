//===- ExtensionPoints.cpp - Where plugins add passes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Invokes the callbacks of each extension point, and wraps what they add in
/// the adaptors that it needs.
///
//===----------------------------------------------------------------------===//

#include "ExtensionPoints.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace shaderopt;

static void addFunctionPasses(ModulePassManager &Passes,
                              FunctionPassManager Added) {
  if (!Added.isEmpty())
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Added)));
}

/// The points within LLVM's simplification of functions.
static void addSimplificationPoints(PassBuilder &Builder,
                                    OptimizationLevel Level,
                                    ModulePassManager &Passes) {
  CGSCCPassManager CallGraph;
  Builder.invokeCGSCCOptimizerLateEPCallbacks(CallGraph, Level);
  if (!CallGraph.isEmpty())
    Passes.addPass(
        createModuleToPostOrderCGSCCPassAdaptor(std::move(CallGraph)));

  FunctionPassManager Scalar;
  LoopPassManager Loops;
  Builder.invokeLateLoopOptimizationsEPCallbacks(Loops, Level);
  Builder.invokeLoopOptimizerEndEPCallbacks(Loops, Level);
  if (!Loops.isEmpty())
    Scalar.addPass(createFunctionToLoopPassAdaptor(std::move(Loops)));
  Builder.invokeScalarOptimizerLateEPCallbacks(Scalar, Level);
  Builder.invokePeepholeEPCallbacks(Scalar, Level);
  addFunctionPasses(Passes, std::move(Scalar));
}

ModulePassManager shaderopt::buildExtensions(PassBuilder &Builder,
                                             ExtensionPlace Place,
                                             OptLevel Own) {
  const OptimizationLevel Level = Own == OptLevel::O0   ? OptimizationLevel::O0
                                  : Own == OptLevel::O1 ? OptimizationLevel::O1
                                                        : OptimizationLevel::O2;
  constexpr ThinOrFullLTOPhase Phase = ThinOrFullLTOPhase::None;
  ModulePassManager Passes;
  if (Place == ExtensionPlace::BeforeLevel) {
    Builder.invokePipelineStartEPCallbacks(Passes, Level);
    Builder.invokePipelineEarlySimplificationEPCallbacks(Passes, Level, Phase);
    return Passes;
  }
  addSimplificationPoints(Builder, Level, Passes);
  Builder.invokeOptimizerEarlyEPCallbacks(Passes, Level, Phase);
  FunctionPassManager Vectors;
  Builder.invokeVectorizerStartEPCallbacks(Vectors, Level);
  Builder.invokeVectorizerEndEPCallbacks(Vectors, Level);
  addFunctionPasses(Passes, std::move(Vectors));
  Builder.invokeOptimizerLastEPCallbacks(Passes, Level, Phase);
  return Passes;
}
