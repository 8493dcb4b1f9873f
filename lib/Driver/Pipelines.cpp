//===- Pipelines.cpp - Which passes run when ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The standard lists of passes.
///
//===----------------------------------------------------------------------===//

#include "Pipelines.h"
#include "Backend.h"
#include "LLVMPasses.h"
#include "Pipeline.h"
#include "shaderopt/Analysis/DrawCFG.h"
#include "shaderopt/Transforms/Bindings/AssignBindings.h"
#include "shaderopt/Transforms/Bindings/AssignLocations.h"
#include "shaderopt/Transforms/Bindings/InferCoherence.h"
#include "shaderopt/Transforms/Bindings/PlaceResources.h"
#include "shaderopt/Transforms/ControlFlow/InlineCalls.h"
#include "shaderopt/Transforms/ControlFlow/MarkConvergence.h"
#include "shaderopt/Transforms/ControlFlow/Structurize.h"
#include "shaderopt/Transforms/Features/EmulateDemote.h"
#include "shaderopt/Transforms/Legalize/DropStrayAccesses.h"
#include "shaderopt/Transforms/Legalize/Legalize.h"
#include "shaderopt/Transforms/Legalize/SpreadIndices.h"
#include "shaderopt/Transforms/Scalar/FitAccesses.h"
#include "shaderopt/Transforms/Scalar/Simplify.h"
#include "shaderopt/Transforms/Scalar/Vectorize.h"

using namespace llvm;
using namespace shaderopt;

void shaderopt::addOptimizationPasses(Pipeline &Passes, const Job &J) {
  // A front end's output is marked already.
  if (J.Input.empty())
    Passes.add(MarkConvergencePass());
  for (const TransformGroup *Group : getTransformGroups())
    Group->addPasses(Passes, J);
  if (J.Options.Passes) {
    Passes.add(UserPipelinePass(J));
    return;
  }
  if (J.Options.Level == OptLevel::O0)
    return;
  Passes.add(InlineCallsPass());
  Passes.add(SimplifyPass());
  if (J.Options.Level == OptLevel::O2)
    Passes.add(LLVMOptimizerPass(J));
}

Error shaderopt::addTargetPasses(Pipeline &Passes, const Job &J) {
  Expected<const Backend &> Target = findBackend(J.Options.Target);
  if (!Target)
    return Target.takeError();
  for (const TransformGroup *Group : getTransformGroups())
    Group->addTargetPasses(Passes, J);
  Target->addPasses(Passes, J);
  if (J.Graphs)
    Passes.add(DrawCFGPass(*J.Graphs, "after"));
  return Error::success();
}

void shaderopt::addLegalizationPasses(Pipeline &Passes, const Job &J) {
  Passes.add(InlineCallsPass());
  LegalizeOptions Options;
  Options.KeepSaturatingConversions = J.Options.Target == OutputFormat::GLSL;
  Passes.add(LegalizePass(Options));
  if (J.Env.isOpenGL() || !J.Env.has(Feature::NonUniformIndexing))
    Passes.add(SpreadIndicesPass());
  if (J.Options.Level == OptLevel::O0)
    return;
  Passes.add(FitAccessesPass());
  // Drivers take vectors apart again: they only make output short and readable.
  if (J.Options.Level == OptLevel::O2 || J.Options.Target == OutputFormat::GLSL)
    Passes.add(VectorizePass());
}

void shaderopt::addInterfacePasses(Pipeline &Passes, const Job &J) {
  if (!J.Env.has(Feature::Demote))
    Passes.add(EmulateDemotePass());
  Passes.add(InferCoherencePass());
  if (J.Options.Bindings.placesAny()) {
    BindingOptions Bindings = J.Options.Bindings;
    Bindings.SeparateNameSpaces = J.Env.isOpenGL();
    Passes.add(PlaceResourcesPass(std::move(Bindings)));
  }
  if (J.Env.isVulkan())
    Passes.add(AssignBindingsPass(J.Options.Bindings));
  Passes.add(AssignLocationsPass());
  if (J.Graphs)
    Passes.add(DrawCFGPass(*J.Graphs, "before"));
}

void shaderopt::addStructurizerPasses(Pipeline &Passes, const Job &J) {
  Passes.add(StructurizePass(/*KeepMarkers=*/false));
  Passes.add(DropStrayAccessesPass());
}
