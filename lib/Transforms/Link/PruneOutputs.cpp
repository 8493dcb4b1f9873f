//===- PruneOutputs.cpp - Drops unread outputs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the outputs that the next stage does not read. Dead code elimination
/// later removes the code that computed them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Link/PruneOutputs.h"
#include "Varyings.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool shareSlot(const Varying &A, const Varying &B) {
  const auto IsBefore = [](const Varying &X, const Varying &Y) {
    // A row of 64-bit components may go on in the next location.
    return uint64_t(X.Location) + X.getNumLocations() <= Y.Location ||
           (getBitWidth(X.Type) != 64 &&
            X.Component + X.Components <= Y.Component &&
            getBitWidth(Y.Type) != 64);
  };
  return !IsBefore(A, B) && !IsBefore(B, A);
}

static bool mayRead(const Varying &In, const Varying &Out) {
  if (In.isBuiltin())
    return false;
  if (link::hasSemanticOf(In, Out) || link::hasSemanticOf(Out, In))
    return true;
  return In.Location == Unassigned ? In.Semantic.empty() : shareSlot(In, Out);
}

PreservedAnalyses PruneOutputsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage == Stage::Pixel)
    return PreservedAnalyses::all();
  BitVector Unread;
  for (const Varying &V : IF->Outputs) {
    // Locations are not assigned yet, so removing an output would move the
    // later ones.
    if (!V.isBuiltin() && V.Location == Unassigned)
      return PreservedAnalyses::all();
    // The next stage declares a struct or a block of SPIR-V whole.
    if (!V.isBuiltin() && !V.Path.empty() && IF->SPIRV.Outputs)
      return PreservedAnalyses::all();
    Unread.push_back(
        !V.isBuiltin() &&
        none_of(NextInputs, [&](const Varying &In) { return mayRead(In, V); }));
  }
  link::eraseOutputs(M, *IF, Unread);
  return PreservedAnalyses::none();
}

void PruneOutputsPass::printParameters(raw_ostream &OS) const {
  printVaryingList(OS, NextInputs);
}
