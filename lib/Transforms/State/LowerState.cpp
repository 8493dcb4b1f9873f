//===- LowerState.cpp - Replacing state operations ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces each `state` operation with a constant, a specialization constant
/// or a uniform load.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/LowerState.h"
#include "StateBuilder.h"
#include "shaderopt/IR/SourceLines.h"

using namespace llvm;
using namespace shaderopt;

Error LowerStatePass::apply(StateBuilder &B) {
  if (B.IF.States.empty())
    return Error::success();
  std::vector<std::string> Kept;
  for (Instruction *I : B.findAll<StateOp>()) {
    const std::string &Name = B.IF.States[cast<StateOp>(I)->getState()];
    const std::optional<StateId> Id = findState(Name);
    if (!Id)
      return atSourceOf(
          *I, makeError("the shader reads the unknown state '{0}'", Name));
    if (I->getType() != B.getStateType(Id->Key))
      return atSourceOf(
          *I, makeError("the shader reads the state '{0}' as the wrong type",
                        Name));
    B.SetInsertPoint(I);
    if (Id->Key == StateKey::SampleCount && B.Options.KeepsSampleCount &&
        !B.Options.isSet(*Id)) {
      Kept = {Name};
      I->replaceAllUsesWith(B.createState(I->getType(), 0));
    } else {
      I->replaceAllUsesWith(B.read(*Id));
    }
    I->eraseFromParent();
  }
  B.IF.States = std::move(Kept);
  return Error::success();
}
