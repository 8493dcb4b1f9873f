//===- Recovery.cpp - What the recovery passes share ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names resource slots, marks resources as coherent, and erases dead
/// instructions, for the Maxwell passes.
///
//===----------------------------------------------------------------------===//

#include "Recovery.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

Value *maxwell::stripBitCasts(Value *V) {
  // Casts in unreachable code may be each other's operands.
  constexpr unsigned MaxCasts = 8;
  for (unsigned Count = 0; Count != MaxCasts && isa<BitCastInst>(V); ++Count)
    V = cast<BitCastInst>(V)->getOperand(0);
  return V;
}

std::string maxwell::getSlotName(StringRef Kind, HandleSource Source) {
  std::string Name = Kind.str();
  if (Source == PoolSource)
    return Name + ":pool";
  do {
    Name += (":" + BankPrefix + Twine(getBank(Lo_32(Source))) + ":0x" +
             utohexstr(getOffset(Lo_32(Source)), /*LowerCase=*/true))
                .str();
    Source = Hi_32(Source);
  } while (Source);
  return Name;
}

void maxwell::markCoherent(Module &M, Interface &IF, size_t First) {
  if (IF.Modes.Interlock != Interlock::None ||
      any_of(findOps(M, OpCode::Barrier), [](ShaderOp *Op) {
        return cast<BarrierOp>(Op)->getMemory() == Scope::Device;
      })) {
    for (Resource &R : drop_begin(IF.Resources, First))
      R.Coherent = R.Writable || R.isStorageImage();
    IF.Modes.CoherentAddresses = !findOps(M, OpCode::BufferAt).empty();
  }
}

/// Unlike LLVM's test, this knows which convergent operations may be removed.
static bool isRemovable(const Instruction &I) {
  OpCode Code = getOpCode(&I);
  return Code == OpCode::QuadSwap || Code == OpCode::MaxwellSwizzleAdd ||
         !I.mayHaveSideEffects();
}

void Leftovers::erase(Instruction *I) {
  for (Value *Operand : I->operands())
    if (isa<Instruction>(Operand))
      add(Operand);
  I->eraseFromParent();
}

PreservedAnalyses Leftovers::sweep() {
  if (Candidates.empty())
    return PreservedAnalyses::all();
  while (!Candidates.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Candidates.pop_back_val());
    if (I && I->use_empty() && isRemovable(*I))
      erase(I);
  }
  return PreservedAnalyses::none();
}
