//===- Descriptors.cpp - Variables that are bound -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares images, samplers, acceleration structures and ray queries, and
/// makes handles.
///
//===----------------------------------------------------------------------===//

#include "Descriptors.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;

AccessPath BoundVariable::bind(const ParsedInstruction &Var, const TypeInfo &T,
                               Resource R) {
  AccessPath Whole = {this, &T};
  uint64_t Count = 1;
  for (const TypeInfo *Array = &T; Array->Kind == TypeKind::Array;
       Array = Array->Element) {
    if (Whole.OuterLevels++ && !Array->isFixedArray() && !C.keeps())
      C.fail("only the outermost array of descriptors may lack a fixed length");
    Count *= Array->isFixedArray() || C.keeps() ? Array->Length : 0;
    if (Count >= MaxTypeSize)
      C.fail(pastLimit("the array is past the limit of {0} descriptors"),
             MaxTypeSize);
  }
  R.IsArray = Whole.OuterLevels != 0;
  R.Count = Count;
  R.Name = C.name(Var.Result);

  const Decorations &Decor = C.decorations(Var.Result);
  R.Coherent |= Decor.Coherent || Decor.Volatile;
  Whole.IsVolatile = Decor.Volatile;
  R.ReadOnly = R.isStorageImage() && Decor.NonWritable;
  R.Relaxed = R.hasTexels() && Decor.Relaxed;
  if (C.keeps()) {
    R.Declaration = Var.Result;
    C.Kept.keep(Var.Result);
    Rides = !T.IsPlain || Decor.Volatile || Whole.OuterLevels > 1;
  }
  if (R.hasBinding()) {
    if (Decor.Set == Unassigned || Decor.Binding == Unassigned)
      C.fail(
          "the variable needs both a DescriptorSet and a Binding decoration");
    R.Set = Decor.Set;
    R.Binding = Decor.Binding;
    R.Slot = utostr(R.Set) + '.' + utostr(R.Binding);
  }
  Index = C.IF.Resources.size();
  const auto [First, IsNew] =
      C.Bindings.try_emplace({R.Set, R.Binding, unsigned(R.Descriptor)}, Index);
  if (!IsNew && R.hasBinding())
    R.AliasOf = First->second;
  else if (!IsNew && C.IF.Stage != Stage::Library)
    C.fail("a shader can have only one block of this storage class");
  C.IF.Resources.push_back(std::move(R));
  return Whole;
}

Value *BoundVariable::handle(const AccessPath &P) {
  if (P.OuterLevels)
    return Variable::handle(P);
  Function *F = C.B.GetInsertBlock()->getParent();
  if (Handle && Handle->getFunction() == F)
    return Handle;
  const bool IsNonUniform =
      P.IsNonUniform && P.Outer && !isa<Constant>(P.Outer);
  // The index may be uniform only within one iteration of a loop.
  C.SawWaveOp |= !IsNonUniform && isa_and_present<Instruction>(P.Outer);
  auto *Made = cast<Instruction>(C.createOp(
      OpCode::Handle, C.B.getType(getHandleKind(*resource())),
      {C.B.getIndex(Index), orZero(P.Outer), C.B.getInt1(IsNonUniform)}));
  if (!P.Outer) {
    Handle = Made;
    Handle->moveBefore(F->getEntryBlock(), F->getEntryBlock().begin());
  }
  return Made;
}

Value *BoundVariable::atomic(const AccessPath &P, const AtomicAccess &Access) {
  if (!P.Coord)
    return Variable::atomic(P, Access);
  return C.createOp(OpCode::TexelAtomic, P.Type->IR,
                    {handle(P), P.Coord, C.immediate(Access.Kind), Access.Value,
                     Access.Expected, P.Sample});
}

static ImageFormat convertFormat(spv::ImageFormat Format) {
  switch (Format) {
#define SHADER_IMAGE_FORMAT(Name, ...)                                         \
  case spv::ImageFormat::Name:                                                 \
    return ImageFormat::Name;
#include "shaderopt/IR/ImageFormats.def"
  default:
    return ImageFormat::Unknown;
  }
}

static Dimension convertDimension(Context &C, uint32_t Dim) {
  switch (spv::Dim(Dim)) {
  case spv::Dim::Dim1D:
    return Dimension::D1;
  case spv::Dim::Dim2D:
    return Dimension::D2;
  case spv::Dim::Dim3D:
    return Dimension::D3;
  case spv::Dim::Cube:
    return Dimension::Cube;
  case spv::Dim::Buffer:
    return Dimension::Buffer;
  case spv::Dim::SubpassData:
    return Dimension::Subpass;
  default:
    C.refuse(OperandKind::Dim, Dim);
    return Dimension::D2;
  }
}

static void describeImage(Context &C, const TypeInfo &Image, bool IsCombined,
                          Resource &R) {
  enum { TexelType, Dim, Depth, Arrayed, Multisampled, Sampled, Format };
  enum { WithSampler = 1, WithoutSampler };
  const ArrayRef<uint32_t> Words = Image.Declaration->operands();
  // Only snippets access texels of 16 bits.
  R.TexelType = C.keeps() && Image.Scalar == ScalarType::F16 ? ScalarType::F32
                                                             : Image.Scalar;
  R.Dim = convertDimension(C, Words[Dim]);
  R.Layered = Words[Arrayed];
  R.Multisampled = Words[Multisampled];

  const bool IsStorage = Words[Sampled] == WithoutSampler;
  if (Words[Sampled] != WithSampler && (!IsStorage || IsCombined))
    C.fail("the image must be either sampled or a storage image");
  if (R.Dim == Dimension::Subpass)
    R.Descriptor = Descriptor::InputAttachment;
  else if (R.Dim == Dimension::Buffer)
    R.Descriptor = IsStorage ? Descriptor::StorageTexelBuffer
                             : Descriptor::UniformTexelBuffer;
  else if (IsStorage)
    R.Descriptor = Descriptor::StorageImage;
  else
    R.Descriptor = IsCombined ? Descriptor::CombinedImageSampler
                              : Descriptor::SampledImage;
  if (R.isStorageImage())
    R.Format = convertFormat(spv::ImageFormat(Words[Format]));
}

bool spirv::isKnownDescriptor(const TypeInfo &T) {
  const TypeInfo *Content = &T.withoutArrays();
  if (Content->Kind == TypeKind::SampledImage)
    Content = Content->Element;
  if (Content->Kind == TypeKind::Image)
    return spv::Dim(Content->Declaration->operands()[1]) <=
           spv::Dim::SubpassData;
  return Content->Kind != TypeKind::Unknown;
}

AccessPath spirv::declareDescriptor(Context &C, const ParsedInstruction &Var,
                                    const TypeInfo &T) {
  const TypeInfo &Content = T.withoutArrays();
  Resource R;
  if (Content.Kind == TypeKind::Image)
    describeImage(C, Content, /*IsCombined=*/false, R);
  else if (Content.Kind == TypeKind::SampledImage)
    describeImage(C, *Content.Element, /*IsCombined=*/true, R);
  else if (Content.Kind == TypeKind::Sampler)
    R.Descriptor = Descriptor::Sampler;
  else if (Content.Kind == TypeKind::Scene)
    R.Descriptor = Descriptor::AccelerationStructure;
  else
    C.fail(unsupported(
        "a UniformConstant variable must be an image, a sampler or an "
        "acceleration structure; OpenGL's plain uniforms are not supported"));
  if (R.Descriptor == Descriptor::InputAttachment) {
    R.AttachmentIndex = C.decorations(Var.Result).AttachmentIndex;
    if (R.AttachmentIndex == Unassigned)
      C.fail("an input attachment needs an InputAttachmentIndex decoration");
  }
  return C.create<BoundVariable>().bind(Var, T, std::move(R));
}

namespace {

class QueryVariable final : public Variable {
public:
  QueryVariable(Context &C, uint32_t Id, uint32_t Count)
      : Variable(C), Id(Id), Count(Count) {}

  Value *handle(const AccessPath &P) override {
    if (P.Type->Kind != TypeKind::RayQuery)
      return Variable::handle(P);
    return C.createOp(
        OpCode::Query, C.B.getType(HandleKind::RayQuery),
        {C.B.getIndex(Id), C.B.getIndex(Count), orZero(P.Element)});
  }

private:
  const uint32_t Id, Count;
};

} // namespace

AccessPath spirv::declareRayQuery(Context &C, const ParsedInstruction &Var,
                                  const TypeInfo &T) {
  uint64_t Count = 1;
  for (const TypeInfo *Array = &T; Array->Kind == TypeKind::Array;
       Array = Array->Element) {
    Count *= Array->Length;
    if (!Array->isFixedArray() || Count >= MaxTypeSize)
      C.fail(
          pastLimit("an array of ray queries needs a fixed length below {0}"),
          MaxTypeSize);
  }
  return {&C.create<QueryVariable>(Var.Result, Count), &T};
}
