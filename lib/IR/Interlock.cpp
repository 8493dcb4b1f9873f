//===- Interlock.cpp - The critical section of a pixel --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inserts the begin and the end of an interlock around the body of an entry
/// point.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Interlock.h"

using namespace llvm;
using namespace shaderopt;

bool shaderopt::runsPerSample(const Interface &IF) {
  return any_of(IF.Inputs, [](const Varying &V) {
    return V.Sampling == Sampling::Sample || V.Builtin == Builtin::SampleId;
  });
}

void shaderopt::addInterlock(ShaderBuilder &B, Interface &IF, Function &F) {
  IF.Modes.Interlock =
      runsPerSample(IF) ? Interlock::SampleOrdered : Interlock::PixelOrdered;
  B.SetInsertPoint(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  B.createInterlockBegin();

  // Targets want the end of the section outside any control flow.
  BasicBlock *Exit = B.createBlock();
  for (BasicBlock &Block : F) {
    if (isa_and_present<ReturnInst>(Block.getTerminator())) {
      Block.getTerminator()->eraseFromParent();
      BranchInst::Create(Exit, &Block);
    }
  }
  B.SetInsertPoint(Exit);
  B.createInterlockEnd();
  B.CreateRetVoid();
}
