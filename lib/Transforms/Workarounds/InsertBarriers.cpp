//===- InsertBarriers.cpp - Adds missing barriers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inserts the barriers that a game left out between dependent memory accesses.
/// A forward dataflow analysis finds the accesses that have happened since the
/// last barrier.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Workarounds/InsertBarriers.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/IR/ValueFacts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// A set of accesses. Each mask has one bit for each variable or resource; with
/// more than 64 of those, several share a bit.
struct Accesses {
  uint64_t Reads = 0, Writes = 0, Atomics = 0;

  bool conflictsWith(const Accesses &Other) const {
    return (Writes & (Other.Reads | Other.Writes | Other.Atomics)) ||
           (Reads & (Other.Writes | Other.Atomics)) ||
           (Atomics & (Other.Reads | Other.Writes));
  }
  /// Returns whether that changed anything.
  bool add(const Accesses &Other) {
    const bool Grows = (Other.Reads & ~Reads) || (Other.Writes & ~Writes) ||
                       (Other.Atomics & ~Atomics);
    Reads |= Other.Reads;
    Writes |= Other.Writes;
    Atomics |= Other.Atomics;
    return Grows;
  }
};

/// The accesses since the last barrier for the workgroup, and for the wave.
struct Pending {
  Accesses InGroup, InWave;
};

class BarrierInserter {
public:
  BarrierInserter(Function &F, const Interface &IF, unsigned Classes);
  void run();

private:
  uint64_t getBit(const Value *Memory);
  Accesses getAccesses(const Instruction &I);
  void findRegions();
  Pending walk(BasicBlock &Block, Pending State, bool Inserts);

  Function &F;
  unsigned Classes;
  DenseMap<const Value *, unsigned> Variables;
  /// The blocks that only some invocations may run.
  SmallPtrSet<const BasicBlock *, 16> Partial;
  /// The accesses from the end of a block until all invocations meet again.
  DenseMap<const BasicBlock *, Accesses> Ahead;
};

} // namespace

BarrierInserter::BarrierInserter(Function &F, const Interface &IF,
                                 unsigned Classes)
    : F(F), Classes(Classes) {
  ValueFacts Facts(F, IF);
  for (const BasicBlock &Block : F)
    if (Facts.isPartialInWorkgroup(&Block))
      Partial.insert(&Block);
}

/// \p Memory is a pointer or a handle. Gives 0 if it is not to be ordered.
uint64_t BarrierInserter::getBit(const Value *Memory) {
  constexpr unsigned NumBits = 64;
  Type *T = Memory->getType();
  if (T->isPointerTy()) {
    if (T->getPointerAddressSpace() != WorkgroupSpace ||
        !(Classes & WorkgroupMemory))
      return 0;
    const Value *Variable = getUnderlyingObject(Memory);
    if (!isa<GlobalVariable>(Variable))
      return UINT64_MAX;
    // Resources take their bits from the other end.
    const unsigned Number =
        Variables.try_emplace(Variable, Variables.size()).first->second;
    return uint64_t{1} << (NumBits - 1 - Number % NumBits);
  }
  if (!(Classes & BufferMemory) ||
      !(isHandle(T, HandleKind::RWBuffer) || isHandle(T, HandleKind::Image)))
    return 0;
  const auto *Handle = dyn_cast<HandleOp>(Memory);
  return Handle ? uint64_t{1} << Handle->getResource() % NumBits : UINT64_MAX;
}

Accesses BarrierInserter::getAccesses(const Instruction &I) {
  Accesses Own;
  if (isa<LoadInst, BufferLoadOp, TexelLoadOp>(I))
    Own.Reads = getBit(I.getOperand(0));
  else if (isa<StoreInst, BufferStoreOp, TexelStoreOp>(I))
    Own.Writes = getBit(I.getOperand(isa<StoreInst>(I)));
  else if (isa<SharedAtomicOp, BufferAtomicOp, TexelAtomicOp>(I))
    Own.Atomics = getBit(I.getOperand(0));
  return Own;
}

void BarrierInserter::findRegions() {
  SmallSetVector<const BasicBlock *, 16> Worklist;
  for (const BasicBlock &Block : F)
    if (Partial.contains(&Block))
      Worklist.insert(&Block);
  while (!Worklist.empty()) {
    const BasicBlock *Block = Worklist.pop_back_val();
    Accesses All = Ahead.lookup(Block);
    for (const Instruction &I : *Block)
      All.add(getAccesses(I));
    for (const BasicBlock *Before : predecessors(Block))
      if (Ahead[Before].add(All) && Partial.contains(Before))
        Worklist.insert(Before);
  }
}

static void insertBefore(Instruction &I, bool IsPartial, unsigned Classes) {
  ShaderBuilder(&I).createBarrier(IsPartial ? Scope::Subgroup
                                            : Scope::Workgroup,
                                  Scope::Workgroup, Classes);
  remark(RemarkKind::Missed, "shader-insert-barriers", "Barrier", I,
         IsPartial
             ? "added a barrier for the wave alone, since only some "
               "invocations run this code"
             : "added a barrier, since an access depends on an earlier one");
}

/// Returns what is pending at the end of \p Block once it has its barriers.
Pending BarrierInserter::walk(BasicBlock &Block, Pending State, bool Inserts) {
  const bool IsPartial = Partial.contains(&Block);
  // A run of stores is one access, such as that of a vector or a structure.
  Accesses Stores;
  const auto Wait = [&](bool ForGroup) {
    State.InWave = Stores = {};
    if (ForGroup)
      State.InGroup = {};
  };
  const auto Add = [&](const Accesses &Done) {
    State.InGroup.add(Done);
    State.InWave.add(Done);
  };
  for (Instruction &I : Block) {
    if (auto *Given = dyn_cast<BarrierOp>(&I);
        Given && Given->getExecution() == Scope::Workgroup &&
        Given->getMemory() != Scope::None &&
        (Given->getClasses() & Classes) == Classes)
      Wait(/*ForGroup=*/true);
    const Accesses Own =
        I.isTerminator() && !IsPartial ? Ahead.lookup(&Block) : getAccesses(I);
    if (Own.Reads || Own.Atomics || I.isTerminator())
      Add(std::exchange(Stores, {}));
    if (Own.conflictsWith(IsPartial ? State.InWave : State.InGroup)) {
      if (Inserts)
        insertBefore(I, IsPartial, Classes);
      Wait(!IsPartial);
    }
    if (I.isTerminator())
      break;
    if (Own.Writes)
      Stores.add(Own);
    else
      Add(Own);
  }
  return State;
}

void BarrierInserter::run() {
  findRegions();
  DenseMap<const BasicBlock *, Pending> AtStart;
  SmallSetVector<BasicBlock *, 16> Worklist(from_range,
                                            make_pointer_range(reverse(F)));
  while (!Worklist.empty()) {
    BasicBlock *Block = Worklist.pop_back_val();
    const Pending AtEnd =
        walk(*Block, AtStart.lookup(Block), /*Inserts=*/false);
    for (BasicBlock *Next : successors(Block)) {
      Pending &Known = AtStart[Next];
      const bool Grows = Known.InGroup.add(AtEnd.InGroup);
      if (Known.InWave.add(AtEnd.InWave) || Grows)
        Worklist.insert(Next);
    }
  }
  for (BasicBlock &Block : F)
    walk(Block, AtStart.lookup(&Block), /*Inserts=*/true);
}

PreservedAnalyses InsertBarriersPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || !hasWorkgroup(IF->Stage))
    return PreservedAnalyses::all();
  const unsigned Classes = (Options.Shared ? WorkgroupMemory : 0U) |
                           (Options.UAVs ? BufferMemory | ImageMemory : 0U);
  BarrierInserter(*M.getFunction(IF->EntryPoints.front().Name), *IF, Classes)
      .run();
  // A barrier orders only the accesses to coherent resources.
  for (Resource &R : IF->Resources)
    R.Coherent |=
        Options.UAVs && (R.isStorageImage() || (R.Writable && !R.IsCounter));
  return PreservedAnalyses::none();
}

void InsertBarriersPass::printParameters(raw_ostream &OS) const {
  OS << (Options.Shared ? "shared" : "")
     << (Options.Shared && Options.UAVs ? ";" : "")
     << (Options.UAVs ? "uav" : "");
}

Expected<BarrierOptions> shaderopt::parseBarrierOptions(StringRef Parameters) {
  BarrierOptions Options;
  for (const StringRef Name : split(Parameters, ';')) {
    if (Name != "shared" && Name != "uav" && !Name.empty())
      return makeError("'{0}' is neither shared nor uav", Name);
    (Name == "uav" ? Options.UAVs : Options.Shared) = true;
  }
  return Options;
}
