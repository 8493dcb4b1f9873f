//===- OrderingTicket.cpp - Lowers the fragment interlock -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces NVIDIA's ticket lock with the host's fragment interlock. NVIDIA's
/// compiler builds an interlock from SR_ORDERING_TICKET, whose low byte chooses
/// a counter in global memory. A warp spins until the counter's top half equals
/// the ticket's, and adds to the counter when it is done.
///
/// The ticket and the counter are 0 here, so no warp waits, and the host's
/// interlock orders the whole shader.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "shaderopt/IR/Interlock.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The addresses that are computed from a ticket.
static SmallVector<Instruction *, 4>
findCounters(ArrayRef<Instruction *> Tickets) {
  SmallVector<Instruction *, 4> Counters;
  SmallSetVector<Instruction *, 16> Derived(from_range, Tickets);
  for (unsigned Next = 0; Next != Derived.size(); ++Next) {
    Instruction *I = Derived[Next];
    if (isa<MaxwellBufferOp>(I))
      Counters.push_back(I);
    else if (!I->mayReadOrWriteMemory())
      for (User *U : I->users())
        Derived.insert(cast<Instruction>(U));
  }
  return Counters;
}

void maxwell::lowerTickets(Machine &M, Function &F) {
  SmallVector<Instruction *, 4> Counters = findCounters(M.Tickets);
  auto Clear = [](Instruction *I) {
    if (!I->use_empty())
      I->replaceAllUsesWith(Constant::getNullValue(I->getType()));
    I->eraseFromParent();
  };
  for (Instruction *Counter : Counters) {
    while (!Counter->use_empty())
      Clear(Counter->user_back());
    Counter->eraseFromParent();
  }
  for_each(M.Tickets, Clear);
  if (Counters.empty())
    return;
  // A killed pixel must still leave the critical section.
  for (ShaderOp *Kill : findOps(F, OpCode::Terminate)) {
    BasicBlock *Block = Kill->getParent();
    Block->erase(Kill->getIterator(), Block->end());
    M.B.SetInsertPoint(Block);
    M.B.createDiscard();
    M.B.CreateRetVoid();
  }
  addInterlock(M.B, M.IF, F);
}
