//===- Images.cpp - Images and samplers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers sampling, texel accesses and queries. A value of an image or sampler
/// type is the access path of its descriptor, and gets a handle only where it
/// is used.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Variable.h"
#include "shaderopt/IR/Precision.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

/// The components of every texel in the IR.
static constexpr unsigned TexelWidth = 4;

namespace {

struct ImageOperands {
  Value *Bias = nullptr, *Lod = nullptr, *Ddx = nullptr, *Ddy = nullptr;
  Value *Offset = nullptr, *Offsets = nullptr;
  Value *Sample = nullptr, *MinLod = nullptr;
  bool IsVolatile = false;
};

enum AccessFlags : unsigned { Compares = 1, Projects = 2, Sparse = 4 };

/// An instruction whose first operand is an image.
class ImageLowering {
public:
  ImageLowering(Context &C, const AccessPath &Image, unsigned Flags)
      : C(C), B(C.B), Image(Image), Flags(Flags) {}

  void sampleImplicitly();
  void sampleExplicitly();
  void gather();
  void read();
  void write();
  void pointAtTexel();
  void querySize();
  void queryLod();
  void queryLevels() { define(OpCode::TextureLevels, {handle()}); }
  void querySamples() { define(OpCode::TextureSamples, {handle()}); }

private:
  ImageOperands readOperands(unsigned N, spv::ImageOperandsMask Allowed);
  void readOperand(spv::ImageOperandsMask Bit, unsigned &N, ImageOperands &Ops);
  Value *readOffsets(unsigned N);
  Value *resize(Value *V, unsigned Width);
  Value *getTexelCoord();
  std::pair<Value *, Value *> getFilterCoord();
  Value *handle() { return Image.Root->handle(Image); }
  Value *sampler();
  /// Looking up an operand may declare a resource, which moves this one.
  Resource &resource() { return *Image.Root->resource(); }
  void define(OpCode Code, ArrayRef<Value *> Operands);

  Context &C;
  ShaderBuilder &B;
  const AccessPath &Image;
  const unsigned Flags;
};

struct ImageInstruction {
  void (ImageLowering::*Lower)();
  unsigned Flags;
};

} // namespace

using Mask = spv::ImageOperandsMask;

Value *ImageLowering::readOffsets(unsigned N) {
  const Object Offsets = C.object(C.word(N));
  Type *Pair = withWidth(B.getInt32Ty(), 2);
  SmallVector<Constant *, 4> Pairs;
  if (Offsets.Type->isData() && Offsets.Type->NumLeaves == TexelWidth)
    for (Value *V : ArrayRef(Offsets.Leaves, TexelWidth))
      if (isa<Constant>(V) && V->getType() == Pair)
        Pairs.push_back(cast<Constant>(V));
  if (Pairs.size() == TexelWidth)
    return ConstantArray::get(ArrayType::get(Pair, TexelWidth), Pairs);
  C.fail("%{0} must be four constant offsets", C.word(N));
  return nullptr;
}

void ImageLowering::readOperand(Mask Bit, unsigned &N, ImageOperands &Ops) {
  switch (Bit) {
  case Mask::Bias:
    Ops.Bias = C.value(N++);
    return;
  case Mask::Lod:
    Ops.Lod = C.value(N++);
    return;
  case Mask::Grad:
    Ops.Ddx = C.value(N++);
    Ops.Ddy = C.value(N++);
    return;
  case Mask::ConstOffset:
  case Mask::Offset:
    Ops.Offset = C.value(N++);
    return;
  case Mask::ConstOffsets:
    Ops.Offsets = readOffsets(N++);
    return;
  case Mask::Sample:
    Ops.Sample = C.index(N++);
    return;
  case Mask::MinLod:
    Ops.MinLod = C.value(N++);
    return;
  case Mask::MakeTexelAvailable:
  case Mask::MakeTexelVisible:
    ++N;
    [[fallthrough]];
  case Mask::NonPrivateTexel:
  case Mask::VolatileTexel:
    Ops.IsVolatile |= Bit == Mask::VolatileTexel;
    resource().Coherent |= resource().isStorageImage();
    return;
  case Mask::SignExtend:
  case Mask::ZeroExtend:
    if (isSigned(resource().TexelType) != (Bit == Mask::SignExtend))
      C.fail(unsupported("SignExtend or ZeroExtend must match the signedness "
                         "of the image's type"));
    return;
  default:
    return;
  }
}

/// Reads the mask at \p N, if there is one, and what follows it.
ImageOperands ImageLowering::readOperands(unsigned N, Mask Allowed) {
  Allowed = Allowed | Mask::MakeTexelAvailable | Mask::MakeTexelVisible |
            Mask::NonPrivateTexel | Mask::VolatileTexel | Mask::SignExtend |
            Mask::ZeroExtend | Mask::Nontemporal;
  ImageOperands Ops;
  uint32_t Bits = N < C.words().size() ? C.word(N++) : 0;
  for (; Bits && !C.failed(); Bits &= Bits - 1) {
    const uint32_t Bit = Bits & -Bits;
    if (hasBits(Bit, Allowed))
      readOperand(Mask(Bit), N, Ops);
    else
      C.refuse(OperandKind::ImageOperands, Bit);
  }
  if (Ops.Offset && !isa<Constant>(Ops.Offset) &&
      !hasBits(to_underlying(Mask::Offset), Allowed))
    C.fail(unsupported("a run-time offset is supported only for gathers"));
  return Ops;
}

/// Drops the components from \p Width on, or adds zeros up to there.
Value *ImageLowering::resize(Value *V, unsigned Width) {
  const unsigned Old = getWidth(V->getType());
  if (Old == Width)
    return V;
  if (Old > Width && Width > 1)
    return B.CreateShuffleVector(V, to_vector<4>(seq<int>(int(Width))));
  SmallVector<Value *, 4> Components(
      Width, Constant::getNullValue(V->getType()->getScalarType()));
  for (unsigned I = 0; I != std::min(Old, Width); ++I)
    Components[I] = B.createComponent(V, I);
  return B.createVector(Components);
}

Value *ImageLowering::getTexelCoord() {
  Value *Coord = C.value(1, TypeClass::Int);
  Coord = resize(Coord,
                 resource().getNumAxes() +
                     (resource().Layered && resource().Dim != Dimension::Cube));
  return B.CreateSExtOrTrunc(Coord, Coord->getType()->getWithNewBitWidth(32));
}

/// The coordinates, and the value to compare with.
std::pair<Value *, Value *> ImageLowering::getFilterCoord() {
  Value *Given = C.value(1, TypeClass::Float);
  Given =
      B.CreateFPCast(Given, Given->getType()->getWithNewType(B.getFloatTy()));
  Value *Reference = Flags & Compares ? C.value(2, B.getFloatTy()) : nullptr;
  const unsigned Width = resource().getNumAxes() + resource().Layered;
  Value *Coord = resize(Given, Width);
  if (!(Flags & Projects))
    return {Coord, Reference};
  if (getWidth(Given->getType()) <= Width) {
    C.fail(
        "the projective coordinate %{0} needs one more component, to divide by",
        C.word(1));
    return {Coord, Reference};
  }
  Value *Divisor = B.createComponent(Given, Width);
  Coord = B.CreateFDiv(Coord,
                       B.createVector(SmallVector<Value *, 4>(Width, Divisor)));
  return {Coord, Reference ? B.CreateFDiv(Reference, Divisor) : nullptr};
}

Value *ImageLowering::sampler() {
  const AccessPath &Owner = Image.Sampler ? *Image.Sampler : Image;
  if (Resource *Sampler = Owner.Root->resource())
    Sampler->Shadow |= (Flags & Compares) != 0;
  if (!Image.Sampler)
    return nullptr;
  AccessPath Sampler = Owner;
  Sampler.IsNonUniform |= Image.IsNonUniform;
  return Sampler.Root->handle(Sampler);
}

void ImageLowering::define(OpCode Code, ArrayRef<Value *> Operands) {
  const TypeInfo &Result = C.resultType();
  const TypeInfo &Texel =
      Flags & Sparse && Result.Members.size() == 2 ? Result.part(1) : Result;
  if (!Texel.IR || Texel.Kind == TypeKind::Matrix)
    return C.fail("the result must be a scalar or a vector, or for a sparse "
                  "access a struct of the status and one of those");
  Type *T =
      Code == OpCode::TexelLoad ? withWidth(Texel.IR, TexelWidth) : Texel.IR;
  Value *V = C.createOp(Code, Flags & Sparse ? withStatus(T) : T, Operands);
  if (C.definition(C.current()).IsRelaxed)
    setRelaxed(*cast<Instruction>(V));
  if (!(Flags & Sparse))
    return C.define(resize(V, getWidth(Texel.IR)));
  Value *Status = B.CreateExtractValue(V, 1);
  C.defineLeaves(
      {Status, resize(B.CreateExtractValue(V, 0), getWidth(Texel.IR))});
}

void ImageLowering::sampleImplicitly() {
  const auto [Coord, Reference] = getFilterCoord();
  const ImageOperands Ops = readOperands(
      Reference ? 3 : 2, Mask::Bias | Mask::ConstOffset | Mask::MinLod);
  define(OpCode::Sample, {handle(), sampler(), Coord, Reference, Ops.Bias,
                          Ops.Offset, Ops.MinLod});
}

void ImageLowering::sampleExplicitly() {
  const auto [Coord, Reference] = getFilterCoord();
  const ImageOperands Ops =
      readOperands(Reference ? 3 : 2,
                   Mask::Lod | Mask::Grad | Mask::ConstOffset | Mask::MinLod);
  define(OpCode::SampleLod, {handle(), sampler(), Coord, Reference, Ops.Lod,
                             Ops.Ddx, Ops.Ddy, Ops.Offset, Ops.MinLod});
}

void ImageLowering::gather() {
  const auto [Coord, Reference] = getFilterCoord();
  Value *Component = B.getIndex(Reference ? 0 : C.constant(2));
  const ImageOperands Ops =
      readOperands(3, Mask::ConstOffset | Mask::Offset | Mask::ConstOffsets);
  define(OpCode::Gather, {handle(), sampler(), Coord, Component, Reference,
                          Ops.Offset, Ops.Offsets});
}

void ImageLowering::read() {
  Value *Coord = getTexelCoord();
  ImageOperands Ops =
      readOperands(2, Mask::Lod | Mask::ConstOffset | Mask::Sample);
  if (resource().Dim == Dimension::Subpass)
    Coord = Constant::getNullValue(Coord->getType());
  if (resource().hasLevels() && !Ops.Lod)
    Ops.Lod = B.getIndex(0);
  if (Ops.Offset && !resource().hasLevels() &&
      Ops.Offset->getType()->isIntOrIntVectorTy(32))
    Coord = B.CreateAdd(Coord, resize(std::exchange(Ops.Offset, nullptr),
                                      getWidth(Coord->getType())));
  // The IR has no volatile access, but reuses no load across a barrier.
  if ((Image.IsVolatile || Ops.IsVolatile) && resource().isStorageImage())
    B.createBarrier(Scope::None, Scope::Device, ImageMemory);
  define(OpCode::TexelLoad, {handle(), Coord, Ops.Lod, Ops.Sample, Ops.Offset});
}

void ImageLowering::write() {
  Value *Coord = getTexelCoord();
  Value *Texel = resize(C.value(2, TypeClass::Number), TexelWidth);
  const ImageOperands Ops = readOperands(3, Mask::Sample);
  C.createOp(OpCode::TexelStore, B.getVoidTy(),
             {handle(), Coord, Texel, Ops.Sample});
}

void ImageLowering::pointAtTexel() {
  if (Image.Type->Kind != TypeKind::Image)
    return C.fail("%{0} does not point at an image", C.word(0));
  AccessPath Texel = Image;
  Texel.Type = Image.Type->Element;
  Texel.Coord = getTexelCoord();
  Texel.Sample = resource().Multisampled ? C.index(2) : nullptr;
  C.define(Texel);
}

void ImageLowering::querySize() {
  Value *Lod = C.words().size() > 1 ? C.index(1) : B.getIndex(0);
  define(OpCode::TextureSize,
         {handle(), resource().hasLevels() ? Lod : nullptr});
}

void ImageLowering::queryLod() {
  Value *Coord = resize(C.value(1, TypeClass::Float), resource().getNumAxes());
  define(OpCode::TextureLod, {handle(), sampler(), Coord});
}

static std::optional<ImageInstruction> findImageInstruction(Op Opcode) {
  using L = ImageLowering;
  constexpr auto Implicit = &L::sampleImplicitly;
  constexpr auto Explicit = &L::sampleExplicitly;
  static constexpr std::pair<Op, ImageInstruction> Instructions[] = {
      {Op::OpImageSampleImplicitLod, {Implicit, 0}},
      {Op::OpImageSampleExplicitLod, {Explicit, 0}},
      {Op::OpImageFetch, {&L::read, 0}},
      {Op::OpImageRead, {&L::read, 0}},
      {Op::OpImageWrite, {&L::write, 0}},
      {Op::OpImageGather, {&L::gather, 0}},
      {Op::OpImageDrefGather, {&L::gather, Compares}},
      {Op::OpImageSampleDrefImplicitLod, {Implicit, Compares}},
      {Op::OpImageSampleDrefExplicitLod, {Explicit, Compares}},
      {Op::OpImageSampleProjImplicitLod, {Implicit, Projects}},
      {Op::OpImageSampleProjExplicitLod, {Explicit, Projects}},
      {Op::OpImageSampleProjDrefImplicitLod, {Implicit, Projects | Compares}},
      {Op::OpImageSampleProjDrefExplicitLod, {Explicit, Projects | Compares}},
      {Op::OpImageSparseSampleImplicitLod, {Implicit, Sparse}},
      {Op::OpImageSparseSampleExplicitLod, {Explicit, Sparse}},
      {Op::OpImageSparseSampleDrefImplicitLod, {Implicit, Sparse | Compares}},
      {Op::OpImageSparseSampleDrefExplicitLod, {Explicit, Sparse | Compares}},
      {Op::OpImageSparseFetch, {&L::read, Sparse}},
      {Op::OpImageSparseRead, {&L::read, Sparse}},
      {Op::OpImageSparseGather, {&L::gather, Sparse}},
      {Op::OpImageSparseDrefGather, {&L::gather, Sparse | Compares}},
      {Op::OpImageTexelPointer, {&L::pointAtTexel, 0}},
      {Op::OpImageQuerySize, {&L::querySize, 0}},
      {Op::OpImageQuerySizeLod, {&L::querySize, 0}},
      {Op::OpImageQueryLod, {&L::queryLod, 0}},
      {Op::OpImageQueryLevels, {&L::queryLevels, 0}},
      {Op::OpImageQuerySamples, {&L::querySamples, 0}},
  };
  return lookUp(Instructions, Opcode);
}

bool spirv::lowerImage(Context &C) {
  const Op Opcode = C.opcode();
  if (Opcode == Op::OpImageSparseTexelsResident) {
    C.forward(OpCode::IsResident);
    return true;
  }
  if (Opcode == Op::OpSampledImage || Opcode == Op::OpImage) {
    AccessPath Image = C.path(0);
    Image.Sampler = Opcode == Op::OpImage ? nullptr : &C.path(1);
    C.define(Image);
    return true;
  }
  const std::optional<ImageInstruction> Row = findImageInstruction(Opcode);
  if (!Row)
    return false;
  const AccessPath &Image = C.path(0);
  const Resource *R = Image.Root->resource();
  if (!R || !R->hasTexels()) {
    C.fail("%{0} is not an image", C.word(0));
    return true;
  }
  (ImageLowering(C, Image, Row->Flags).*Row->Lower)();
  return true;
}
