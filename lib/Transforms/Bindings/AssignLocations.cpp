//===- AssignLocations.cpp - Give varyings free locations -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each input and output that lacks one a location. Inputs and outputs
/// are numbered separately.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/AssignLocations.h"
#include "shaderopt/IR/InterfaceAnalysis.h"

using namespace llvm;
using namespace shaderopt;

static void assignLocations(MutableArrayRef<Varying> Varyings) {
  unsigned Next = 0;
  for (const Varying &V : Varyings)
    if (!V.isBuiltin() && V.Location != Unassigned)
      Next = std::max(Next, V.Location + V.getNumLocations());
  for (Varying &V : Varyings)
    if (!V.isBuiltin() && V.Location == Unassigned)
      V.Location = std::exchange(Next, Next + V.getNumLocations());
}

PreservedAnalyses AssignLocationsPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  if (Interface *IF = getInterface(M, AM)) {
    assignLocations(IF->Inputs);
    assignLocations(IF->Outputs);
  }
  return PreservedAnalyses::all();
}
