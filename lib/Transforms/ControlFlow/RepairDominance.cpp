//===- RepairDominance.cpp - Restores SSA form ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inserts phis for the uses that their definitions no longer dominate.
/// Pointers and handles, which targets cannot merge, are recomputed at the use
/// instead.
///
//===----------------------------------------------------------------------===//

#include "RepairDominance.h"
#include "shaderopt/IR/Types.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace shaderopt;

static BasicBlock *getUseBlock(const Use &U) {
  if (const auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U);
  return cast<Instruction>(U.getUser())->getParent();
}

static bool isRecomputed(const Instruction &I) {
  return (I.getType()->isPointerTy() || isHandle(I.getType())) &&
         isa<CallInst, GetElementPtrInst>(I) && !I.mayHaveSideEffects();
}

namespace {

class Repairer {
public:
  explicit Repairer(const DominatorTree &DT) : DT(DT) {}
  bool run(Function &F, uint64_t MaxOperands);

private:
  SmallVector<Use *, 4> findStrayUses(Instruction &I) const;
  void repair(Instruction &I);
  void recompute(Instruction &I, Use &U);
  void insertPhis(Instruction &I, ArrayRef<Use *> Uses);

  const DominatorTree &DT;
  SmallVector<Instruction *, 16> Worklist;
  uint64_t Operands = 0;
};

} // namespace

SmallVector<Use *, 4> Repairer::findStrayUses(Instruction &I) const {
  SmallVector<Use *, 4> Uses;
  for (Use &U : I.uses())
    if (!DT.dominates(I.getParent(), getUseBlock(U)))
      Uses.push_back(&U);
  return Uses;
}

void Repairer::recompute(Instruction &I, Use &U) {
  auto *User = cast<Instruction>(U.getUser());
  if (isa<PHINode>(User))
    User = getUseBlock(U)->getTerminator();
  Instruction *Copy = I.clone();
  Copy->insertBefore(User->getIterator());
  U.set(Copy);
  Operands += I.getNumOperands();
  for (Value *Operand : I.operands())
    if (auto *Definition = dyn_cast<Instruction>(Operand))
      Worklist.push_back(Definition);
}

void Repairer::insertPhis(Instruction &I, ArrayRef<Use *> Uses) {
  // Whenever a use runs, the definition has run since the block that dominates
  // both. Starting there keeps the value out of enclosing loops' headers.
  BasicBlock *Start = I.getParent();
  for (const Use *U : Uses)
    Start = DT.findNearestCommonDominator(Start, getUseBlock(*U));

  SmallVector<PHINode *, 8> Phis;
  SSAUpdater Updater(&Phis);
  Updater.Initialize(I.getType(), "");
  Updater.AddAvailableValue(Start, PoisonValue::get(I.getType()));
  Updater.AddAvailableValue(I.getParent(), &I);
  for (Use *U : Uses)
    Updater.RewriteUse(*U);
  for (const PHINode *Phi : Phis)
    Operands += Phi->getNumIncomingValues();
}

void Repairer::repair(Instruction &I) {
  SmallVector<Use *, 4> Uses;
  for (Use *U : findStrayUses(I)) {
    if (isRecomputed(I)) {
      recompute(I, *U);
    } else if (auto *Member = dyn_cast<ExtractValueInst>(U->getUser())) {
      // Extract the member at the definition, so that no phi has a struct type.
      Member->moveBefore(*I.getInsertionPointAfterDef());
      Worklist.push_back(Member);
    } else {
      Uses.push_back(U);
    }
  }
  if (!Uses.empty())
    insertPhis(I, Uses);
}

bool Repairer::run(Function &F, uint64_t MaxOperands) {
  for (Instruction &I : instructions(F))
    if (!findStrayUses(I).empty())
      Worklist.push_back(&I);
  while (!Worklist.empty() && Operands <= MaxOperands)
    repair(*Worklist.pop_back_val());
  return Operands <= MaxOperands;
}

bool controlflow::repairDominance(Function &F, const DominatorTree &DT,
                                  uint64_t MaxOperands) {
  return Repairer(DT).run(F, MaxOperands);
}
