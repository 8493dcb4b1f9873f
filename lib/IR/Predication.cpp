//===- Predication.cpp - Runs code on a condition -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits a block so that one instruction runs under a condition, and merges
/// its result with zero in a phi.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Predication.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

void shaderopt::runOnlyIf(Value *Condition, Instruction &I) {
  BasicBlock *Head = I.getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(Condition, I.getIterator(),
                                                /*Unreachable=*/false);
  if (!I.use_empty()) {
    PHINode *Result = PHINode::Create(I.getType(), 2, "", I.getIterator());
    I.replaceAllUsesWith(Result);
    Result->addIncoming(&I, Then->getParent());
    Result->addIncoming(Constant::getNullValue(I.getType()), Head);
  }
  I.moveBefore(Then->getIterator());
}
