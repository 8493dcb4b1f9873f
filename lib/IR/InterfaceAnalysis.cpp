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
  if (!Shared)
    reportError(M.getContext(), loadInterface(M).moveInto(R.Loaded));
  return R;
}

Interface *shaderopt::getInterface(Module &M, ModuleAnalysisManager &AM) {
  return AM.getResult<InterfaceAnalysis>(M).get();
}

void shaderopt::commitInterface(Module &M, const Interface &IF) {
  if (hasStoredInterface(M))
    storeInterface(M, IF);
}
