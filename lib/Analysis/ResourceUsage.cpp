//===- ResourceUsage.cpp - What a shader does with its resources ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows each handle to the operations that take it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Ops.h"
#include "shaderopt/IR/SourceLines.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

template <typename VisitorT>
static void forEachHandle(const Module &M, VisitorT Visit) {
  for (const Function &F : M)
    if (F.getReturnType()->isTargetExtTy() && getOpCode(F) == OpCode::Handle)
      for (const User *Call : F.users())
        Visit(*cast<HandleOp>(Call));
}

BitVector shaderopt::findUsedResources(const Module &M, const Interface &IF) {
  BitVector Used(IF.Resources.size());
  forEachHandle(M, [&](const HandleOp &H) { Used.set(H.getResource()); });
  // A view follows its resource, so going backwards finds chains of them.
  for (size_t I = IF.Resources.size(); I--;) {
    const Resource &R = IF.Resources[I];
    if (R.Keep)
      Used.set(I);
    if (Used[I] && R.AliasOf != Unassigned)
      Used.set(R.AliasOf);
  }
  return Used;
}

BitVector shaderopt::findUsedInputs(const Module &M, const Interface &IF) {
  BitVector Used(IF.Inputs.size());
  forEachOp(M, {OpCode::InputLoad, OpCode::Interpolate},
            [&](const ShaderOp &Call, OpCode) {
              Used.set(static_cast<const VaryingAccessOp &>(Call).getVarying());
            });
  for (const auto [Index, V] : enumerate(IF.Inputs))
    if (V.InSnippets || (IF.Stage == Stage::Pixel && V.forcesSampleRate()))
      Used.set(Index);
  if (!IF.SPIRV.Inputs)
    return Used;
  // A struct or a block of the kept SPIR-V is declared whole.
  SmallDenseSet<unsigned> Declared;
  for (const unsigned Index : Used.set_bits())
    Declared.insert(IF.Inputs[Index].Declaration);
  for (const auto [Index, V] : enumerate(IF.Inputs))
    if (!V.Path.empty() && Declared.contains(V.Declaration))
      Used.set(Index);
  return Used;
}

Descriptor shaderopt::getUnitKind(const Resource &R) {
  if (!R.hasTexels())
    return R.Descriptor;
  return R.isStorageImage() ? Descriptor::StorageImage
                            : Descriptor::SampledImage;
}

namespace {
/// The resources that a handle may stand for.
using Origins = SmallSetVector<unsigned, 2>;
using OriginMap = DenseMap<const Value *, Origins>;
} // namespace

static OriginMap traceHandles(const Module &M, const Interface &IF) {
  OriginMap Map;
  SmallVector<std::pair<const Value *, unsigned>> Work;
  forEachHandle(
      M, [&](const HandleOp &H) { Work.emplace_back(&H, H.getResource()); });
  while (!Work.empty()) {
    const auto [Handle, Index] = Work.pop_back_val();
    if (Index == Unassigned || !Map[Handle].insert(Index))
      continue;
    for (const User *U : Handle->users())
      if (isa<PHINode, SelectInst, FreezeInst>(U))
        Work.emplace_back(U, Index);
      else if (isa<CounterOp>(U))
        Work.emplace_back(U, IF.Resources[Index].Counter);
  }
  return Map;
}

static void noteAccess(const User &Access, const OriginMap &Map,
                       ResourceUsage &Usage) {
  switch (getOpCode(&Access)) {
  case OpCode::None:
  case OpCode::Counter:
  case OpCode::BufferSize:
  case OpCode::TextureSize:
  case OpCode::TextureLevels:
  case OpCode::TextureSamples:
    return;
  case OpCode::BufferStore:
  case OpCode::TexelStore:
    Usage.Written = true;
    return;
  case OpCode::SnippetSynchronize:
    Usage.Read = true;
    [[fallthrough]];
  case OpCode::SnippetWrite:
    Usage.Written = true;
    return;
  case OpCode::BufferAtomic:
  case OpCode::TexelAtomic:
    Usage.Atomic = true;
    return;
  default:
    Usage.Read = true;
  }
  for (const Value *Operand : Access.operands())
    if (isHandle(Operand->getType(), HandleKind::Sampler))
      append_range(Usage.Samplers, Map.lookup(Operand));
}

std::vector<ResourceUsage> shaderopt::findResourceUsage(const Module &M,
                                                        const Interface &IF) {
  std::vector<ResourceUsage> Usages(IF.Resources.size());
  const OriginMap Map = traceHandles(M, IF);
  for (const auto &[Handle, Resources] : Map)
    for (const unsigned Index : Resources) {
      Usages[Index].Declared = true;
      if (IF.Resources[Index].Descriptor != Descriptor::Sampler)
        for (const User *Access : Handle->users())
          noteAccess(*Access, Map, Usages[Index]);
    }

  const BitVector Used = findUsedResources(M, IF);
  for (auto [Index, Usage] : enumerate(Usages)) {
    Usage.Declared |= Used[Index];
    sort(Usage.Samplers);
    Usage.Samplers.erase(llvm::unique(Usage.Samplers), Usage.Samplers.end());
  }
  return Usages;
}

Error shaderopt::atUseOfResource(const Module &M, unsigned Index, Error Cause) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Handle = dyn_cast<HandleOp>(&I);
          Handle && Handle->getResource() == Index)
        return atSourceOf(I, std::move(Cause));
  return Cause;
}
