//===- Descriptors.cpp - What all resources have in SPIR-V ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the variable of a resource with its set and binding, and indexes
/// arrays of resources.
///
//===----------------------------------------------------------------------===//

#include "Descriptors.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Decoration;
using spv::StorageClass;

/// SPIR-V 1.0 tells storage buffers from uniform ones by their decoration.
static bool isBufferBlock(const WriterContext &W, const Resource &R) {
  return R.Descriptor == Descriptor::StorageBuffer && !W.isAtLeast(1, 3);
}

Decoration writer::getBlockDecoration(const WriterContext &W,
                                      const Resource &R) {
  return isBufferBlock(W, R) ? Decoration::BufferBlock : Decoration::Block;
}

StorageClass writer::getStorageClass(WriterContext &W, const Resource &R) {
  if (R.Declaration)
    return W.Kept->getClass(R.Declaration);
  switch (R.Descriptor) {
  case Descriptor::UniformBuffer:
    return StorageClass::Uniform;
  case Descriptor::StorageBuffer:
    return isBufferBlock(W, R) ? StorageClass::Uniform
                               : StorageClass::StorageBuffer;
  case Descriptor::PushConstants:
    return StorageClass::PushConstant;
  case Descriptor::ShaderRecord:
    return StorageClass::ShaderRecordBufferKHR;
  default:
    return StorageClass::UniformConstant;
  }
}

const Resource &writer::getBound(WriterContext &W, const Resource &R) {
  const Resource *Bound = &R;
  while (Bound->AliasOf != Unassigned)
    Bound = &W.IF.Resources[Bound->AliasOf];
  if (Bound->Set == Unassigned || Bound->Binding == Unassigned)
    W.fail("the resource " + R.getSlot() +
           " has no binding; run shader-assign-bindings first");
  return *Bound;
}

uint32_t writer::getKeptElementType(WriterContext &W, const Resource &R) {
  const uint32_t Whole = W.Kept->getPart(W.Kept->get(R.Declaration).ResultType);
  return R.IsArray ? W.Kept->getPart(Whole) : Whole;
}

Id writer::declareResource(WriterContext &W, const Resource &R, Id Type) {
  if (R.IsArray)
    Type = W.getArrayType(Type, R.Count);
  const Id Variable = W.declareVariable(getStorageClass(W, R), Type);
  if (!R.NameIsStripped)
    W.setName(Variable, R.Name);
  if (!R.hasBinding())
    return Variable;

  const Resource *Bound = &getBound(W, R);
  W.decorate(Variable, Decoration::DescriptorSet, Literal{Bound->Set});
  W.decorate(Variable, Decoration::Binding, Literal{Bound->Binding});
  if (R.Descriptor == Descriptor::InputAttachment)
    W.decorate(Variable, Decoration::InputAttachmentIndex,
               Literal{R.AttachmentIndex});
  if (R.Relaxed)
    W.decorate(Variable, Decoration::RelaxedPrecision);
  if (R.ReadOnly || (R.Descriptor == Descriptor::StorageBuffer && !R.Writable))
    W.decorate(Variable, Decoration::NonWritable);
  if (R.Coherent && !W.hasVulkanModel() &&
      (R.Descriptor == Descriptor::StorageBuffer || R.isStorageImage()))
    W.decorate(Variable, Decoration::Coherent);
  return Variable;
}

void writer::appendElementIndex(WriterContext &W, const HandleOp &Handle,
                                OperandList &Indices) {
  if (W.IF.Resources[Handle.getResource()].IsArray)
    Indices.push_back(W.get(Handle.getIndex()));
}

Id NonUniformMarker::mark(Id Value, const HandleOp &Handle) {
  if (Handle.getNonUniform() && W.IF.Resources[Handle.getResource()].IsArray &&
      !isa<Constant>(Handle.getIndex()) && Marked.insert(Value).second)
    W.decorate(Value, Decoration::NonUniform);
  return Value;
}
