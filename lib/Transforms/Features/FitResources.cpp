//===- FitResources.cpp - Fits resources to a device ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Changes how a resource is declared if the device cannot take the usual form.
/// It changes only the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/FitResources.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;
using namespace shaderopt;

/// The heaps are in set 0, and the static samplers in set 1.
static constexpr unsigned RootArgumentsSet = 2;

static void fitBuffer(Resource &R, const Environment &Env) {
  if (R.Origin == SlotOrigin::RootArguments &&
      R.Descriptor == Descriptor::PushConstants &&
      R.Size > Env.Limits[Limit::PushConstantsSize]) {
    R.Descriptor = Descriptor::UniformBuffer;
    R.Set = RootArgumentsSet;
    R.Binding = 0;
  }
  if (R.Descriptor != Descriptor::UniformBuffer)
    return;
  const uint32_t Known = Env.Limits[Limit::UniformBufferSize];
  const uint32_t Most = Env.has(Native::LargeUniformBlocks)
                            ? Known
                            : Env.getSafeLimit(Limit::UniformBufferSize);
  if (R.DeclaredSize && R.Size > Most) {
    R.Size = std::max<unsigned>(R.DeclaredSize, alignDown(Most, RowSize));
    if (R.Size == R.DeclaredSize)
      R.DeclaredSize = 0;
  }
  if (R.Size > Known && Env.has(Feature::StorageBuffers))
    R.Descriptor = Descriptor::StorageBuffer;
}

static bool usesOnlyFirst(const User *U) {
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(U))
    return all_of(Shuffle->getShuffleMask(),
                  [](int Lane) { return Lane <= 0; });
  if (isa<BitCastInst>(U) && U->getType()->getScalarSizeInBits() == 32)
    return all_of(U->users(), usesOnlyFirst);
  const auto *Index = isa<ExtractElementInst>(U)
                          ? dyn_cast<Constant>(U->getOperand(1))
                          : nullptr;
  return U->use_empty() ? !cast<Instruction>(U)->mayHaveSideEffects()
                        : Index && Index->isNullValue();
}

/// Gives one 32-bit component to the images of which only the first component
/// is read. A shader that reads more has merely left out the flag that allows
/// other formats.
static void chooseFormats(const Module &M, Interface &IF) {
  BitVector Loaded(IF.Resources.size()), IsWider(IF.Resources.size());
  forEachOp(M, OpCode::TexelLoad, [&](const ShaderOp &Load, OpCode) {
    if (const auto *Handle = dyn_cast<HandleOp>(Load.getArgOperand(0))) {
      Loaded.set(Handle->getResource());
      if (!all_of(Load.users(), usesOnlyFirst))
        IsWider.set(Handle->getResource());
    }
  });
  for (const unsigned Index : Loaded.reset(IsWider).set_bits())
    IF.Resources[Index].assumeR32();
}

PreservedAnalyses FitResourcesPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  for (Resource &R : IF->Resources)
    fitBuffer(R, Env);
  if (IF->Promises.LoadsOnlyR32 && !Env.has(Feature::ReadWithoutFormat))
    chooseFormats(M, *IF);
  return PreservedAnalyses::all();
}
