//===- InterfaceAnalysis.cpp - The interface of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads a module's interface for passes, and writes it back after a change.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Diagnostics.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

AnalysisKey InterfaceAnalysis::Key;

InterfaceAnalysis::Result InterfaceAnalysis::run(Module &M,
                                                 ModuleAnalysisManager &) {
  Result R;
  R.Shared = Shared;
  R.Cache = Cache;
  if (!Shared)
    reportError(M.getContext(), loadInterface(M).moveInto(R.Loaded));
  return R;
}

Interface *shaderopt::getInterface(Module &M, ModuleAnalysisManager &AM) {
  // Every pass asks, and a look at the cached result alone is twice as fast.
  InterfaceAnalysis::Result *Known = AM.getCachedResult<InterfaceAnalysis>(M);
  return (Known ? *Known : AM.getResult<InterfaceAnalysis>(M)).get();
}

BuilderCache *shaderopt::getBuilderCache(Module &M, ModuleAnalysisManager &AM) {
  const InterfaceAnalysis::Result *Known =
      AM.getCachedResult<InterfaceAnalysis>(M);
  return Known ? Known->getCache() : nullptr;
}

void shaderopt::commitInterface(Module &M, const Interface &IF) {
  if (hasStoredInterface(M))
    storeInterface(M, IF);
}
