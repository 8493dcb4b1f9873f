//===- RequiredLimits.cpp - What a shader takes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Counts a shader's descriptors, varyings and memory as Vulkan's limits do.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Analysis/Requirements.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Types.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned LocationComponents = 4;

static uint32_t clampToLimit(uint64_t Count) {
  return std::min<uint64_t>(Count, NoLimit);
}

static void addResource(const Resource &R, LimitValues &Taken) {
  const auto Raise = [&](Limit L, uint32_t To) {
    Taken[L] = std::max(Taken[L], To);
  };
  const auto Count = [&](Limit L) {
    // An unbounded array has its count of 0: other limits are for those.
    if (R.AliasOf == Unassigned)
      Taken[L] = SaturatingAdd(Taken[L], R.Count);
  };
  if (R.hasBinding() && R.Set != Unassigned)
    Raise(Limit::DescriptorSets, R.Set + 1);
  switch (R.Descriptor) {
  case Descriptor::PushConstants:
    return Raise(Limit::PushConstantsSize, std::max(R.Size, R.View.Size));
  case Descriptor::UniformBuffer:
    Raise(Limit::UniformBufferSize, std::max(R.Size, R.View.Size));
    return Count(Limit::UniformBuffers);
  case Descriptor::StorageBuffer:
    return Count(Limit::StorageBuffers);
  case Descriptor::Sampler:
    return Count(Limit::Samplers);
  case Descriptor::CombinedImageSampler:
    Count(Limit::Samplers);
    [[fallthrough]];
  case Descriptor::SampledImage:
  case Descriptor::UniformTexelBuffer:
    return Count(Limit::Textures);
  case Descriptor::StorageImage:
  case Descriptor::StorageTexelBuffer:
    return Count(Limit::Images);
  default:
    return;
  }
}

/// One more than the last location that \p V takes.
static unsigned getLocationEnd(const Varying &V) {
  return V.isBuiltin() || V.Location == Unassigned
             ? 0
             : V.Location + V.getNumLocations();
}

unsigned shaderopt::countVertexComponents(const Interface &IF) {
  unsigned Count = 0;
  SmallDenseMap<unsigned, unsigned, 16> Slots;
  for (const Varying &V : IF.Outputs) {
    if (!V.SlotWidth)
      Count += std::max(V.Rows, 1U) * V.Components *
               divideCeil(getBitWidth(V.Type), 32);
    for (unsigned Location = V.Location;
         V.SlotWidth && Location < getLocationEnd(V); ++Location)
      Slots[Location] = V.SlotWidth;
  }
  for (const unsigned Width : make_second_range(Slots))
    Count += Width;
  return Count;
}

static void addWorkgroup(const Module &M, const Modes &Set,
                         LimitValues &Taken) {
  const auto [X, Y, Z] = Set.WorkgroupSize;
  Taken[Limit::WorkgroupWidth] = X;
  Taken[Limit::WorkgroupHeight] = Y;
  Taken[Limit::WorkgroupDepth] = Z;
  Taken[Limit::WorkgroupSize] = X * Y * Z;
  uint64_t Bytes = 0;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == WorkgroupSpace && !Variable.use_empty())
      Bytes += M.getDataLayout().getTypeAllocSize(Variable.getValueType());
  Taken[Limit::SharedMemory] = clampToLimit(Bytes);
}

LimitValues shaderopt::findRequiredLimits(const Module &M,
                                          const Interface &IF) {
  LimitValues Taken(0);
  const BitVector Resources = findUsedResources(M, IF);
  for (const unsigned Index : Resources.set_bits())
    addResource(IF.Resources[Index], Taken);

  unsigned Inputs = 0, Outputs = 0;
  const BitVector Read = findUsedInputs(M, IF);
  for (const unsigned Index : Read.set_bits())
    Inputs = std::max(Inputs, getLocationEnd(IF.Inputs[Index]));
  for (const Varying &V : IF.Outputs)
    Outputs = std::max(Outputs, getLocationEnd(V));
  if (IF.Stage == Stage::Vertex) {
    Taken[Limit::VertexAttributes] = Inputs;
    Taken[Limit::VertexOutputs] = Outputs * LocationComponents;
  } else if (IF.Stage == Stage::Pixel) {
    Taken[Limit::PixelInputs] = Inputs * LocationComponents;
    Taken[Limit::RenderTargets] = Outputs;
  } else if (IF.Stage == Stage::Geometry) {
    Taken[Limit::GeometryVertices] = IF.Modes.OutputVertices;
    Taken[Limit::GeometryInvocations] = IF.Modes.Invocations;
    Taken[Limit::GeometryOutputs] = clampToLimit(
        uint64_t(IF.Modes.OutputVertices) * countVertexComponents(IF));
  } else if (IF.Stage == Stage::Compute) {
    addWorkgroup(M, IF.Modes, Taken);
  }
  return Taken;
}
