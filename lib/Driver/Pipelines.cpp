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

using namespace llvm;
using namespace shaderopt;

void shaderopt::addOptimizationPasses(Pipeline &Passes, const Job &J) {
  for (const TransformGroup *Group : getTransformGroups())
    Group->addPasses(Passes, J);
  if (J.Options.Passes) {
    Passes.add(UserPipelinePass(J));
    return;
  }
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
  return Error::success();
}

void shaderopt::addLegalizationPasses(Pipeline &Passes, const Job &J) {}

void shaderopt::addInterfacePasses(Pipeline &Passes, const Job &J) {}

void shaderopt::addStructurizerPasses(Pipeline &Passes, const Job &J) {}
