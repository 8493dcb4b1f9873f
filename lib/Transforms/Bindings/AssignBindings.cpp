//===- AssignBindings.cpp - Give resources free bindings ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each resource that lacks one a Vulkan descriptor set and binding. It
/// counts up from the first binding, and skips those that are taken.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/AssignBindings.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;

/// A device may have only four sets, so the two tessellation stages share one.
static unsigned getOwnSet(Stage S) {
  switch (S) {
  case Stage::Pixel:
    return 1;
  case Stage::Geometry:
  case Stage::Amplification:
    return 2;
  case Stage::Hull:
  case Stage::Domain:
    return 3;
  default:
    return 0;
  }
}

PreservedAnalyses AssignBindingsPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Resources.empty())
    return PreservedAnalyses::all();
  // A hull shader takes the even bindings, and a domain shader the odd ones.
  const bool IsDomain = IF->Stage == Stage::Domain;
  const unsigned Step =
      !First && (IsDomain || IF->Stage == Stage::Hull) ? 2 : 1;
  BindingPoint Next =
      First.value_or(BindingPoint{getOwnSet(IF->Stage), IsDomain ? 1U : 0U});
  SmallDenseSet<uint64_t, 8> Taken;
  for (const Resource &R : IF->Resources)
    if (R.Set == Next.Set)
      Taken.insert(R.Binding);

  const BitVector Used = findUsedResources(M, *IF);
  // Only the last binding of a set may have a variable count.
  for (const bool Unbounded : {false, true})
    for (const unsigned Index : Used.set_bits()) {
      Resource &R = IF->Resources[Index];
      if (!R.hasBinding() || R.Binding != Unassigned ||
          R.AliasOf != Unassigned || (R.Count == 0) != Unbounded)
        continue;
      while (Taken.contains(Next.Binding))
        Next.Binding += Step;
      R.Set = Next.Set;
      R.Binding = std::exchange(Next.Binding, Next.Binding + Step);
    }
  for (Resource &R : IF->Resources)
    if (R.AliasOf != Unassigned && R.Binding == Unassigned) {
      R.Set = IF->Resources[R.AliasOf].Set;
      R.Binding = IF->Resources[R.AliasOf].Binding;
    }
  return PreservedAnalyses::all();
}

void AssignBindingsPass::printParameters(raw_ostream &OS) const {
  if (First)
    OS << "auto-bind=" << First->Set << '.' << First->Binding;
}
