//===- Descriptors.cpp - What all resources have in SPIR-V ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What all resources have in SPIR-V.
///
//===----------------------------------------------------------------------===//

#include "Descriptors.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Capability;
using spv::Decoration;
using spv::StorageClass;

StorageClass writer::getStorageClass(const Resource &R) {
  switch (R.Descriptor) {
  case Descriptor::UniformBuffer:
    return StorageClass::Uniform;
  case Descriptor::StorageBuffer:
    return StorageClass::StorageBuffer;
  case Descriptor::PushConstants:
    return StorageClass::PushConstant;
  case Descriptor::ShaderRecord:
    return StorageClass::ShaderRecordBufferKHR;
  default:
    return StorageClass::UniformConstant;
  }
}

Id writer::declareResource(WriterContext &W, const Resource &R, Id Type) {
  if (R.IsArray)
    Type = W.getArrayType(Type, R.Count);
  if (R.Count == 0)
    W.require(Capability::RuntimeDescriptorArray);
  const Id Variable = W.declareVariable(getStorageClass(R), Type);
  W.setName(Variable, R.Name);
  if (!R.hasBinding())
    return Variable;

  const Resource *Bound = &R;
  while (Bound->AliasOf != Unassigned)
    Bound = &W.IF.Resources[Bound->AliasOf];
  if (Bound->Set == Unassigned || Bound->Binding == Unassigned)
    W.fail("the resource " + R.getSlot() + " has no binding");
  W.decorate(Variable, Decoration::DescriptorSet, Literal{Bound->Set});
  W.decorate(Variable, Decoration::Binding, Literal{Bound->Binding});
  if (R.Descriptor == Descriptor::InputAttachment)
    W.decorate(Variable, Decoration::InputAttachmentIndex,
               Literal{R.AttachmentIndex});
  if (R.Descriptor == Descriptor::StorageBuffer && !R.Writable)
    W.decorate(Variable, Decoration::NonWritable);
  if (R.Coherent &&
      (R.Descriptor == Descriptor::StorageBuffer || R.isStorageImage()))
    W.decorate(Variable, Decoration::Coherent);
  return Variable;
}

/// The capabilities for a uniform index that is no constant, and for one that
/// is not uniform.
static std::optional<std::pair<Capability, Capability>>
getIndexingCapabilities(Descriptor D) {
#define INDEXING(Kind)                                                         \
  std::pair(Capability::Kind##ArrayDynamicIndexing,                            \
            Capability::Kind##ArrayNonUniformIndexing)
  switch (D) {
  case Descriptor::UniformBuffer:
    return INDEXING(UniformBuffer);
  case Descriptor::StorageBuffer:
    return INDEXING(StorageBuffer);
  case Descriptor::UniformTexelBuffer:
    return INDEXING(UniformTexelBuffer);
  case Descriptor::StorageTexelBuffer:
    return INDEXING(StorageTexelBuffer);
  case Descriptor::SampledImage:
  case Descriptor::Sampler:
  case Descriptor::CombinedImageSampler:
    return INDEXING(SampledImage);
  case Descriptor::StorageImage:
    return INDEXING(StorageImage);
  case Descriptor::InputAttachment:
    return INDEXING(InputAttachment);
  default:
    return std::nullopt;
  }
#undef INDEXING
}

void writer::appendElementIndex(WriterContext &W, const HandleOp &Handle,
                                OperandList &Indices) {
  const Resource &R = W.IF.Resources[Handle.getResource()];
  if (!R.IsArray)
    return;
  Indices.push_back(W.get(Handle.getIndex()));
  const auto Needs = getIndexingCapabilities(R.Descriptor);
  if (Needs && !isa<Constant>(Handle.getIndex()))
    W.require(Handle.getNonUniform() ? Needs->second : Needs->first);
}

Id NonUniformMarker::mark(Id Value, const HandleOp &Handle) {
  if (Handle.getNonUniform() && W.IF.Resources[Handle.getResource()].IsArray &&
      !isa<Constant>(Handle.getIndex()) && Marked.insert(Value).second)
    W.decorate(Value, Decoration::NonUniform);
  return Value;
}
