//===- DeadCode.cpp - Removes unused instructions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes unused instructions.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;
using namespace shaderopt;

/// Whether only its result matters.
static bool isRemovable(const Instruction &I) {
  if (I.getType()->isVoidTy())
    return false;
  const OpCode Code = getOpCode(&I);
  if (Code == OpCode::None)
    return !I.isTerminator() && !I.mayHaveSideEffects();
  const Effect E = getOpInfo(Code).Effect;
  return E != Effect::Writes && E != Effect::Synchronizes;
}

static bool isDead(const Instruction &I) {
  return I.use_empty() && isRemovable(I);
}

void shaderopt::breakDeadCycles(BasicBlock &Header) {
  // A value that goes round a loop is nearly always used soon, so a search from
  // each phi ends sooner than marking all that is live.
  constexpr unsigned MaxCycle = 32;
  SmallSetVector<Instruction *, MaxCycle> Reached;
  auto IsUnused = [&](PHINode &Phi) {
    Reached.clear();
    Reached.insert(&Phi);
    for (size_t I = 0; I != Reached.size(); ++I)
      for (User *U : Reached[I]->users())
        if (Reached.insert(cast<Instruction>(U)) &&
            (Reached.size() == MaxCycle || !isRemovable(*Reached.back())))
          return false;
    return true;
  };
  for (PHINode &Phi : Header.phis())
    if (IsUnused(Phi))
      Phi.replaceAllUsesWith(PoisonValue::get(Phi.getType()));
}

void shaderopt::removeDeadCode(Function &F) {
  // Going backwards finds most chains at once. What dies behind the walk is a
  // value that went round a loop, or came from a block further down.
  SmallVector<WeakVH, 8> Behind;
  auto Erase = [&](Instruction &I, bool WalkGoesOn) {
    for (Use &U : I.operands()) {
      auto *Operand = dyn_cast<Instruction>(U.get());
      U.set(nullptr);
      if (Operand && Operand->use_empty() &&
          (!WalkGoesOn || isa<PHINode>(I) ||
           Operand->getParent() != I.getParent()))
        Behind.push_back(Operand);
    }
    I.eraseFromParent();
  };
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isDead(I))
        Erase(I, /*WalkGoesOn=*/true);
  while (!Behind.empty()) {
    auto *I =
        cast_or_null<Instruction>(static_cast<Value *>(Behind.pop_back_val()));
    if (I && isDead(*I))
      Erase(*I, /*WalkGoesOn=*/false);
  }
}
