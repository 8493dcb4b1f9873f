//===- ImageWriter.cpp - Textures and images in SPIR-V --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares textures, images and samplers in SPIR-V, and writes the accesses to
/// them.
///
//===----------------------------------------------------------------------===//

#include "ImageWriter.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv::writer;
using spv::Capability;
using spv::Op;
using spv::StorageClass;
using Mask = spv::ImageOperandsMask;

class ImageWriter::Access {
public:
  Access(WriterContext &W, Operands Leading) : W(W), Ops(Leading) {}

  /// Adds an operand that comes before the image operands, unless \p V is null.
  void addLeading(const Value *V) {
    if (V)
      Ops.push_back(W.get(V));
  }

  /// Image operands must be added in the order of their bits.
  void add(Mask Bit, const Value *V) {
    if (!V)
      return;
    Bits = Bits | Bit;
    const bool IsOffset = Bit == Mask::ConstOffset || Bit == Mask::ConstOffsets;
    Optional.push_back(IsOffset && isa<Constant>(V)
                           ? getSigned(*cast<Constant>(V))
                           : W.get(V));
  }

  void addOffset(const Value *Offset, bool MayVary = false) {
    const auto *Known = dyn_cast_or_null<Constant>(Offset);
    if (Offset && !Known && !MayVary)
      W.fail("the texel offset is not a constant, which Vulkan allows only in "
             "a gather");
    if (!Known || !Known->isNullValue())
      add(Known ? Mask::ConstOffset : Mask::Offset, Offset);
  }

  Operands finish() {
    if (Bits != Mask::MaskNone)
      Ops.push_back(Bits);
    Ops.append(Optional);
    return Ops;
  }

private:
  /// Vulkan compares an offset with its limits by the sign of its type.
  Id getSigned(const Constant &C) {
    Type *T = C.getType();
    const Id Signed = T->isArrayTy()
                          ? W.getArrayType(W.getType(ScalarType::I32, 2), 4)
                          : W.getType(ScalarType::I32, getWidth(T));
    if (T->isIntegerTy()) {
      const auto *Known = dyn_cast<ConstantInt>(&C);
      return W.getConstant(
          Op::OpConstant, Signed,
          {Literal{Known ? uint32_t(Known->getZExtValue()) : 0}});
    }
    OperandList Elements;
    for (unsigned I = 0; const Constant *Element = C.getAggregateElement(I);
         ++I)
      Elements.push_back(getSigned(*Element));
    return W.getConstant(Op::OpConstantComposite, Signed, Elements);
  }

  WriterContext &W;
  OperandList Ops, Optional;
  Mask Bits = Mask::MaskNone;
};

static spv::ImageFormat getFormat(ImageFormat Format) {
  static constexpr spv::ImageFormat Formats[] = {
      spv::ImageFormat::Unknown,
#define SHADER_IMAGE_FORMAT(Name, ...) spv::ImageFormat::Name,
#include "shaderopt/IR/ImageFormats.def"
  };
  return Formats[unsigned(Format)];
}

Id ImageWriter::getImageType(const Resource &R) {
  static constexpr spv::Dim Dims[] = {spv::Dim::Dim1D,  spv::Dim::Dim2D,
                                      spv::Dim::Dim3D,  spv::Dim::Cube,
                                      spv::Dim::Buffer, spv::Dim::SubpassData};
  static_assert(std::size(Dims) == NumCases<Dimension>);
  const bool Storage = R.isStorageImage();
  if (R.Dim == Dimension::Cube && R.Layered)
    W.require(Storage ? Capability::ImageCubeArray
                      : Capability::SampledCubeArray);
  if (Storage && R.Dim == Dimension::D1)
    W.require(Capability::Image1D);
  if (Storage && R.Dim == Dimension::Buffer)
    W.require(Capability::ImageBuffer);
  if (Storage && R.Multisampled && R.Layered)
    W.require(Capability::ImageMSArray);

  const bool Sampled = !Storage && R.Dim != Dimension::Subpass;
  return W.getType(Op::OpTypeImage,
                   {W.getType(R.TexelType), Dims[unsigned(R.Dim)],
                    Literal{R.Shadow}, Literal{R.Layered},
                    Literal{R.Multisampled}, Literal{Sampled ? 1u : 2u},
                    getFormat(Storage ? R.Format : ImageFormat::Unknown)});
}

ImageWriter::Declaration &ImageWriter::declare(unsigned Index) {
  Declaration &D = Declared[Index];
  if (D.Variable != Id::None)
    return D;
  const Resource &R = W.IF.Resources[Index];
  if (R.Declaration) {
    const uint32_t Type = getKeptElementType(W, R);
    const bool IsCombined =
        W.Kept->get(Type).opcode() == Op::OpTypeSampledImage;
    D.Type = W.Kept->import(Type);
    D.ImageType = IsCombined ? W.Kept->import(W.Kept->getPart(Type)) : D.Type;
    D.Variable = W.Kept->import(R.Declaration);
    return D;
  }
  if (R.Descriptor == Descriptor::Sampler) {
    D.Type = W.getType(Op::OpTypeSampler);
  } else if (R.Descriptor == Descriptor::AccelerationStructure) {
    D.Type = W.getType(Op::OpTypeAccelerationStructureKHR);
  } else {
    D.Type = D.ImageType = getImageType(R);
    if (R.Descriptor == Descriptor::CombinedImageSampler)
      D.Type = W.getType(Op::OpTypeSampledImage, {D.ImageType});
  }
  D.Variable = declareResource(W, R, D.Type);
  return D;
}

void ImageWriter::finish() {
  for (auto [Index, R] : enumerate(W.IF.Resources)) {
    if (R.Keep && !R.isBuffer())
      declare(Index);
    // A device may be able to write an image without a declared format, but not
    // to read it.
    const Declaration &D = Declared[Index];
    if (D.Variable != Id::None && !R.Declaration && R.isStorageImage() &&
        !D.IsRead && R.Format == ImageFormat::Unknown)
      W.decorate(D.Variable, spv::Decoration::NonReadable);
  }
}

Id ImageWriter::getPointer(const HandleOp &Handle) {
  constexpr StorageClass Class = StorageClass::UniformConstant;
  const Declaration &D = declare(Handle.getResource());
  OperandList Indices;
  appendElementIndex(W, Handle, Indices);
  return W.emitAccessChain(Class, D.Type, W.use(D.Variable, Class), Indices);
}

Id ImageWriter::load(const HandleOp &Handle) {
  const Id Pointer = Marker.mark(getPointer(Handle), Handle);
  const Id Type = Declared[Handle.getResource()].Type;
  return Marker.mark(W.emitOnce(Op::OpLoad, Type, {Pointer}), Handle);
}

Id ImageWriter::getImage(const HandleOp &Handle) {
  const Id Loaded = load(Handle);
  const Declaration &D = Declared[Handle.getResource()];
  if (D.Type == D.ImageType)
    return Loaded;
  return Marker.mark(W.emitOnce(Op::OpImage, D.ImageType, {Loaded}), Handle);
}

Id ImageWriter::getSampledImage(const HandleOp &Handle, const Value *Sampler) {
  const Id Loaded = load(Handle);
  if (!Sampler)
    return Loaded;
  const auto *SamplerHandle = dyn_cast<HandleOp>(Sampler);
  if (!SamplerHandle)
    return W.refuse(*Sampler);
  const Id Type = W.getType(Op::OpTypeSampledImage,
                            {Declared[Handle.getResource()].ImageType});
  const Id Both =
      W.emitOnce(Op::OpSampledImage, Type, {Loaded, load(*SamplerHandle)});
  return Marker.mark(Marker.mark(Both, Handle), *SamplerHandle);
}

Id ImageWriter::emitRead(const ShaderOp &Call, const Resource &R, Op Opcode,
                         Op SparseOpcode, Access &A) {
  Type *Texel = withoutStatus(Call.getType());
  const Id Declared = W.getType(R.TexelType, getWidth(Texel));
  const Id Wanted = W.getType(Texel);
  if (Texel == Call.getType())
    return W.emitCast(W.emit(Opcode, Declared, A.finish()), Declared, Wanted);

  // In SPIR-V, the residency code comes before the texel.
  const Id UInt = W.getIntType(32);
  const Id Pair = W.getType(Op::OpTypeStruct, {UInt, Declared});
  const Id Both = W.emit(SparseOpcode, Pair, A.finish());
  const Id Status = W.emit(Op::OpCompositeExtract, UInt, {Both, Literal{0}});
  const Id Value = W.emit(Op::OpCompositeExtract, Declared, {Both, Literal{1}});
  const Id Cast = W.emitCast(Value, Declared, Wanted);
  return W.emit(Op::OpCompositeConstruct, W.getType(Call.getType()),
                {Cast, Status});
}

Id ImageWriter::write(const SampleOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  Access A(
      W, {getSampledImage(Handle, Call.getSampler()), W.get(Call.getCoord())});
  A.addLeading(Call.getCompare());
  A.add(Mask::Bias, Call.getBias());
  A.addOffset(Call.getOffset());
  A.add(Mask::MinLod, Call.getMinLod());
  return Call.getCompare() ? emitRead(Call, R, Op::OpImageSampleDrefImplicitLod,
                                      Op::OpImageSparseSampleDrefImplicitLod, A)
                           : emitRead(Call, R, Op::OpImageSampleImplicitLod,
                                      Op::OpImageSparseSampleImplicitLod, A);
}

Id ImageWriter::write(const SampleLodOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  Access A(
      W, {getSampledImage(Handle, Call.getSampler()), W.get(Call.getCoord())});
  A.addLeading(Call.getCompare());
  A.add(Mask::Lod, Call.getLod());
  A.add(Mask::Grad, Call.getDdx());
  A.add(Mask::Grad, Call.getDdy());
  A.addOffset(Call.getOffset());
  A.add(Mask::MinLod, Call.getMinLod());
  return Call.getCompare() ? emitRead(Call, R, Op::OpImageSampleDrefExplicitLod,
                                      Op::OpImageSparseSampleDrefExplicitLod, A)
                           : emitRead(Call, R, Op::OpImageSampleExplicitLod,
                                      Op::OpImageSparseSampleExplicitLod, A);
}

Id ImageWriter::write(const GatherOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  const Value *Compare = Call.getCompare();
  Access A(W,
           {getSampledImage(Handle, Call.getSampler()), W.get(Call.getCoord()),
            Compare ? W.get(Compare) : W.getUInt(Call.getComponent())});
  A.addOffset(Call.getOffset(), /*MayVary=*/true);
  if (Call.getOffsets() && !isa<Constant>(Call.getOffsets()))
    return W.fail("the four offsets of a gather must be constants");
  A.add(Mask::ConstOffsets, Call.getOffsets());
  return Compare
             ? emitRead(Call, R, Op::OpImageDrefGather,
                        Op::OpImageSparseDrefGather, A)
             : emitRead(Call, R, Op::OpImageGather, Op::OpImageSparseGather, A);
}

Id ImageWriter::write(const TexelLoadOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  const bool Attachment = R.Dim == Dimension::Subpass;
  const Value *Coord = Attachment
                           ? Constant::getNullValue(Call.getCoord()->getType())
                           : Call.getCoord();
  Access A(W, {getImage(Handle), W.get(Coord)});
  A.add(Mask::Lod, Call.getLod());
  A.addOffset(Call.getOffset());
  A.add(Mask::Sample, Call.getSample());
  if (!R.isStorageImage() && !Attachment)
    return emitRead(Call, R, Op::OpImageFetch, Op::OpImageSparseFetch, A);
  Declared[Handle.getResource()].IsRead = true;
  return emitRead(Call, R, Op::OpImageRead, Op::OpImageSparseRead, A);
}

Id ImageWriter::write(const TexelStoreOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  const Id Given = W.getType(Call.getValue()->getType());
  const Id Wanted = W.getType(R.TexelType, 4);
  Access A(W, {getImage(Handle), W.get(Call.getCoord()),
               W.emitCast(W.get(Call.getValue()), Given, Wanted)});
  A.add(Mask::Sample, Call.getSample());
  W.emitVoid(Op::OpImageWrite, A.finish());
  return Id::None;
}

Id ImageWriter::write(const TexelAtomicOp &Call, const HandleOp &Handle,
                      const Resource &R) {
  using F = ImageFormat;
  if (!is_contained({F::R32ui, F::R32i, F::R32f, F::R64ui, F::R64i}, R.Format))
    return W.fail("atomics on " + R.getSlot() +
                  " need a format of one 32- or 64-bit component");
  const Id Scalar = W.getType(R.TexelType);
  const Id Type = W.getPointerType(StorageClass::Image, Scalar);
  const Value *Sample = Call.getSample();
  const Id Pointer = W.emitOnce(Op::OpImageTexelPointer, Type,
                                {getPointer(Handle), W.get(Call.getCoord()),
                                 Sample ? W.get(Sample) : W.getUInt(0)});
  return W.emitAtomic(
      {Marker.mark(Pointer, Handle), Scalar, spv::Scope::Device},
      Call.getKind(), Call.getValue(), Call.getExpected());
}

Id ImageWriter::write(const ShaderOp &Call, OpCode Code) {
  const auto *Handle = dyn_cast<HandleOp>(Call.getArgOperand(0));
  if (!Handle)
    return W.refuse(*Call.getArgOperand(0));
  const Resource &R = W.IF.Resources[Handle->getResource()];
  auto Query = [&](Op Opcode, Operands Ops) {
    return W.emit(Opcode, W.getType(Call.getType()), Ops);
  };
  switch (Code) {
  case OpCode::Sample:
    return write(cast<SampleOp>(Call), *Handle, R);
  case OpCode::SampleLod:
    return write(cast<SampleLodOp>(Call), *Handle, R);
  case OpCode::Gather:
    return write(cast<GatherOp>(Call), *Handle, R);
  case OpCode::TexelLoad:
    return write(cast<TexelLoadOp>(Call), *Handle, R);
  case OpCode::TexelStore:
    return write(cast<TexelStoreOp>(Call), *Handle, R);
  case OpCode::TexelAtomic:
    return write(cast<TexelAtomicOp>(Call), *Handle, R);
  case OpCode::TextureSize: {
    const Value *Lod = cast<TextureSizeOp>(Call).getLod();
    if (!R.hasLevels())
      return Query(Op::OpImageQuerySize, {getImage(*Handle)});
    return Query(Op::OpImageQuerySizeLod,
                 {getImage(*Handle), Lod ? W.get(Lod) : W.getUInt(0)});
  }
  case OpCode::TextureLevels:
    return Query(Op::OpImageQueryLevels, {getImage(*Handle)});
  case OpCode::TextureSamples:
    return Query(Op::OpImageQuerySamples, {getImage(*Handle)});
  case OpCode::TextureLod: {
    const auto &Lod = cast<TextureLodOp>(Call);
    return Query(
        Op::OpImageQueryLod,
        {getSampledImage(*Handle, Lod.getSampler()), W.get(Lod.getCoord())});
  }
  default:
    return W.refuse(Call);
  }
}
