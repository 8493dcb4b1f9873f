//===- InferCoherence.cpp - Decides what is coherent ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks the buffers and images through which invocations communicate as
/// coherent. It changes only the interface. The module's declarations show
/// whether there is a barrier or an address, so most shaders need no walk over
/// their code.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Bindings/InferCoherence.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// The declaration of an operation that has no overloads, if it is called.
static const Function *findCalled(const Module &M, OpCode Code) {
  const Function *F =
      M.getFunction(SmallString<32>({OpPrefix, getOpInfo(Code).Name}));
  return F && !F->use_empty() ? F : nullptr;
}

/// The mask of the classes of memory that some barrier orders.
static unsigned findOrderedClasses(const Module &M) {
  unsigned Classes = 0;
  if (const Function *Barriers = findCalled(M, OpCode::Barrier))
    for (const User *Call : Barriers->users())
      if (cast<BarrierOp>(Call)->getMemory() != Scope::None)
        Classes |= cast<BarrierOp>(Call)->getClasses();
  return Classes;
}

static ResourceUsage findAddressUsage(const Function &Addresses) {
  ResourceUsage Usage;
  for (const User *Handle : Addresses.users()) {
    for (const User *Access : Handle->users()) {
      // A `phi` or `select` may lead to any access.
      const bool IsChoice = !isa<CallInst>(Access);
      Usage.Read |= IsChoice || isa<BufferLoadOp>(Access);
      Usage.Written |= IsChoice || isa<BufferStoreOp>(Access);
      Usage.Atomic |= isa<BufferAtomicOp>(Access);
    }
  }
  return Usage;
}

/// Whether one invocation may read what another wrote, with an access on either
/// side that is not atomic.
static bool communicates(const ResourceUsage &Usage) {
  return Usage.Read + Usage.Written + Usage.Atomic > 1;
}

PreservedAnalyses InferCoherencePass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  const unsigned Ordered = findOrderedClasses(M) & (BufferMemory | ImageMemory);
  const Function *Addresses = findCalled(M, OpCode::BufferAt);
  Interface *IF = Ordered || Addresses ? getInterface(M, AM) : nullptr;
  if (!IF)
    return PreservedAnalyses::all();

  if (Addresses)
    IF->Modes.CoherentAddresses |=
        ((Ordered & BufferMemory) &&
         communicates(findAddressUsage(*Addresses))) ||
        any_of(IF->Resources, [](const Resource &R) {
          return R.Class == RegisterClass::U && R.Coherent;
        });
  if (Ordered) {
    const std::vector<ResourceUsage> Usages = findResourceUsage(M, *IF);
    for (auto [R, Usage] : zip_equal(IF->Resources, Usages))
      R.Coherent |= (Ordered & (R.hasTexels() ? ImageMemory : BufferMemory)) &&
                    communicates(Usage);
  }
  return PreservedAnalyses::none();
}
