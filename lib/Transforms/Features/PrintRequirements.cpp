//===- PrintRequirements.cpp - Prints the needs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the features and limits that a shader needs of a device. They come
/// from Analysis/Requirements.h, in the order of their tables.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/PrintRequirements.h"
#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Features.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses PrintRequirementsPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  const FeatureSet Features = findRequiredFeatures(M, *IF, Env);
  for (const FeatureInfo &Info : FeatureTable)
    if (Features.has(Info.Feature))
      errs() << "feature " << Info.Name << (Info.VulkanName.empty() ? "" : ": ")
             << Info.VulkanName << '\n';
  const LimitValues Taken = findRequiredLimits(M, *IF);
  for (const LimitInfo &Info : LimitTable)
    if (Taken[Info.Limit])
      errs() << "limit " << Info.VulkanName << ": " << Taken[Info.Limit]
             << '\n';
  return PreservedAnalyses::all();
}
