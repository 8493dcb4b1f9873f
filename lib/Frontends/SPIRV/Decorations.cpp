//===- Decorations.cpp - What decorates an id -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sorts decorations into those that are kept, dropped and refused.
///
//===----------------------------------------------------------------------===//

#include "Decorations.h"

using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Decoration;

bool spirv::isHint(Decoration Kind) {
  switch (Kind) {
  case Decoration::ColMajor:
  case Decoration::NonReadable:
  case Decoration::Restrict:
  case Decoration::RestrictPointer:
  // All memory that addresses reach may alias.
  case Decoration::AliasedPointer:
  case Decoration::Uniform:
  case Decoration::UniformId:
  case Decoration::NoSignedWrap:
  case Decoration::NoUnsignedWrap:
  case Decoration::Alignment:
  case Decoration::AlignmentId:
  case Decoration::MaxByteOffset:
  case Decoration::MaxByteOffsetId:
  case Decoration::CounterBuffer:
  case Decoration::UserSemantic:
  case Decoration::UserTypeGOOGLE:
    return true;
  default:
    return false;
  }
}

static uint32_t Decorations::*findNumber(Decoration Kind) {
  switch (Kind) {
  case Decoration::BuiltIn:
    return &Decorations::BuiltIn;
  case Decoration::Location:
    return &Decorations::Location;
  case Decoration::Component:
    return &Decorations::Component;
  case Decoration::Index:
    return &Decorations::Index;
  case Decoration::Stream:
    return &Decorations::Stream;
  case Decoration::XfbBuffer:
    return &Decorations::XfbBuffer;
  case Decoration::XfbStride:
    return &Decorations::XfbStride;
  case Decoration::DescriptorSet:
    return &Decorations::Set;
  case Decoration::Binding:
    return &Decorations::Binding;
  case Decoration::InputAttachmentIndex:
    return &Decorations::AttachmentIndex;
  case Decoration::SpecId:
    return &Decorations::SpecId;
  case Decoration::Offset:
    return &Decorations::Offset;
  case Decoration::ArrayStride:
    return &Decorations::ArrayStride;
  case Decoration::MatrixStride:
    return &Decorations::MatrixStride;
  default:
    return nullptr;
  }
}

static bool Decorations::*findFlag(Decoration Kind) {
  switch (Kind) {
  case Decoration::Block:
    return &Decorations::Block;
  case Decoration::BufferBlock:
    return &Decorations::BufferBlock;
  case Decoration::RowMajor:
    return &Decorations::RowMajor;
  case Decoration::Invariant:
    return &Decorations::Invariant;
  case Decoration::NonWritable:
    return &Decorations::NonWritable;
  case Decoration::Aliased:
    return &Decorations::Aliased;
  case Decoration::Coherent:
    return &Decorations::Coherent;
  case Decoration::Volatile:
    return &Decorations::Volatile;
  case Decoration::RelaxedPrecision:
    return &Decorations::Relaxed;
  default:
    return nullptr;
  }
}

bool Decorations::add(ArrayRef<uint32_t> Words) {
  const auto Kind = Decoration(Words[0]);
  if (const auto Number = findNumber(Kind)) {
    this->*Number = Words[1];
    return true;
  }
  if (const auto Flag = findFlag(Kind)) {
    this->*Flag = true;
    return true;
  }
  switch (Kind) {
  case Decoration::Flat:
    Interpolation = Interpolation::Flat;
    return true;
  case Decoration::NoPerspective:
    Interpolation = Interpolation.value_or(Interpolation::NoPerspective);
    return true;
  case Decoration::PerVertexKHR:
    Interpolation = Interpolation::PerVertex;
    return true;
  case Decoration::Centroid:
    Sampling = Sampling::Centroid;
    return true;
  case Decoration::Sample:
    Sampling = Sampling::Sample;
    return true;
  case Decoration::Patch:
    Rate = Rate::Patch;
    return true;
  case Decoration::PerPrimitiveEXT:
    Rate = Rate::Primitive;
    return true;
  default:
    return isHint(Kind);
  }
}
