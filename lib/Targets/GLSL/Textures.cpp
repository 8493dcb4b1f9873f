//===- Textures.cpp - Writes texture and image accesses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the operations on textures and images. GLSL has a function for most
/// combinations of operands; this file builds its name, and emulates or refuses
/// the others.
///
//===----------------------------------------------------------------------===//

#include "FunctionWriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::glsl;

/// Every device accepts offsets in the range [-limit, limit).
static constexpr int TexelOffsetLimit = 8, GatherOffsetLimit = 32;

/// Those of `sample` and `sample.lod`; null if absent.
struct FunctionWriter::SampleOperands {
  const Value *Texture, *Sampler, *Coord, *Compare, *Offset, *MinLod;
  const Value *Bias = nullptr, *Lod = nullptr, *Ddx = nullptr, *Ddy = nullptr;

  template <typename OpT>
  explicit SampleOperands(const OpT &Op)
      : Texture(Op.getTexture()), Sampler(Op.getSampler()),
        Coord(Op.getCoord()), Compare(Op.getCompare()), Offset(Op.getOffset()),
        MinLod(Op.getMinLod()) {}
};

const Resource &FunctionWriter::getResource(const Value *Handle) const {
  return C.IF.Resources[cast<HandleOp>(Handle)->getResource()];
}

const Expr *FunctionWriter::getResource(const Value *Handle,
                                        ResourceTable::Use How) {
  return Resources.get(cast<HandleOp>(Handle)->getResource(), get(Handle), How);
}

const Expr *FunctionWriter::getSampled(const Value *Texture,
                                       const Value *Sampler, bool Compares) {
  const Resource &R = getResource(Texture);
  if (Compares && (R.Dim == Dimension::D3 || !isFloat(R.TexelType)))
    C.refuse("GLSL cannot compare with a 3D or integer texture");
  const ResourceTable::Use How =
      Compares ? ResourceTable::Compare : ResourceTable::Read;
  const Expr *Image = getResource(Texture, How);
  if (!Sampler)
    return Image;
  const Expr *Both = B.call(Resources.getCombinedType(R, Compares), {},
                            {Image, getResource(Sampler, How)});
  const auto IsNonUniform = [&](const Value *Handle) {
    return get(Handle)->Text == NonUniformFunction;
  };
  return IsNonUniform(Texture) || IsNonUniform(Sampler)
             ? B.call(NonUniformFunction, {}, Both)
             : Both;
}

const Expr *FunctionWriter::getUnsampled(const Value *Texture,
                                         ResourceTable::Use How) {
  if (getResource(Texture).Descriptor == Descriptor::SampledImage ||
      (C.Env.has(Native::SeparateSamplers) && How == ResourceTable::Query &&
       getResource(Texture).Descriptor == Descriptor::UniformTexelBuffer))
    C.require(Extension::Samplerless);
  return getResource(Texture, How);
}

const Expr *FunctionWriter::getTexelOffset(const Value *Offset, int Limit) {
  const Expr *X = get(Offset, ScalarType::I32);
  for (unsigned I = 0; X->isConstant() && I != X->Type.Width; ++I)
    if (const int64_t N = B.slice(X, I)->getSigned(); N < -Limit || N >= Limit)
      C.refuse("a texel offset of " + Twine(N) +
               " is too large for GLSL, which allows " + Twine(-Limit) +
               " to " + Twine(Limit - 1));
  return X;
}

/// What GLSL's function gives, or stores.
ExprType FunctionWriter::getTexelType(const CallInst &Access) const {
  const ScalarType Declared = getResource(Access.getArgOperand(0)).TexelType;
  const unsigned Bits = std::max(getBitWidth(Declared), 32U);
  return {isFloat(Declared) ? ScalarType::F32
                            : getIntegerType(Bits, isSigned(Declared)),
          Access.getType()->isVoidTy()
              ? 4
              : getWidth(withoutStatus(Access.getType()))};
}

/// \p Form is the function's name without `ARB`. The sparse one takes a
/// variable for the texel, ahead of the optional argument \p Last.
const Expr *FunctionWriter::callTexture(const CallInst &Access, StringRef Form,
                                        Arguments Args, const Expr *Last) {
  const ExprType Type = getTexelType(Access);
  const bool IsSparse = Access.getType()->isStructTy();
  const Resource &R = getResource(Access.getArgOperand(0));
  const Expr *Result = nullptr, *Status = nullptr;
  if (IsSparse && (R.Dim == Dimension::Buffer ||
                   (R.Dim == Dimension::D1 && R.isStorageImage()))) {
    const Expr *Both = Resources.loadSparse(
        cast<HandleOp>(Access.getArgOperand(0))->getResource(), Args);
    Status = Body.copy(B.member(Both, "status", ScalarType::I32));
    Result = Body.copy(B.member(Both, "texel", Type), "texel");
  } else {
    if (IsSparse) {
      if (R.Dim == Dimension::D1 || R.Dim > Dimension::Cube)
        C.refuse("GLSL has no sparse feedback for 1D textures");
      Form =
          B.save("sparse" + Twine(toUpper(Form.front())) + Form.drop_front());
      Args.push_back(Result = B.local(B.variable(Type, "texel")));
    }
    if (Last)
      Args.push_back(Last);
    if (IsSparse || Form.ends_with("Clamp"))
      Form = B.save(Form + "ARB");
    if (IsSparse)
      Status = Body.copy(B.call(Form, ScalarType::I32, Args));
    else
      Result = B.withPrecision(B.call(Form, Type, Args), C.relaxes(R.Relaxed));
  }
  const ScalarType Wanted =
      getExprType(withoutStatus(Access.getType()), isSigned(Type.Scalar))
          .Scalar;
  Result = getBitWidth(Wanted) == getBitWidth(Type.Scalar)
               ? B.reinterpret(Result, Wanted)
               : B.convert(Result, Wanted);
  return IsSparse ? B.call("", {}, {Result, Status}) : Result;
}

const Expr *FunctionWriter::buildSample(const CallInst &Call,
                                        const SampleOperands &Ops) {
  constexpr unsigned MaxCoordinates = 4;
  const Resource &R = getResource(Ops.Texture);
  Arguments Args = {getSampled(Ops.Texture, Ops.Sampler, Ops.Compare)};
  Args.push_back(get(Ops.Coord));
  if (Ops.Compare) {
    const unsigned Width = Args.back()->Type.Width;
    const Expr *Reference = get(Ops.Compare);
    // The reference is the last coordinate if there is room, and never the
    // second.
    if (Width == MaxCoordinates)
      Args.push_back(Reference);
    else if (Width == 1)
      Args.back() = B.vector({Args.back(), B.literal({}, 0), Reference});
    else
      Args.back() = B.vector({Args.back(), Reference});

    const bool IsLayered2D = R.Layered && R.Dim != Dimension::D1;
    const bool NeedsExtension =
        (Ops.Lod && Width > 2) || (Ops.Bias && IsLayered2D);
    if (NeedsExtension)
      C.require(Extension::ShadowLod);
    if (Ops.Ddx && Width == MaxCoordinates)
      C.refuse("GLSL cannot compare with a cube array at given derivatives");
    if (NeedsExtension && (Ops.MinLod || Call.getType()->isStructTy()))
      C.refuse("GLSL has no sparse feedback or level clamp for a comparison "
               "with a level or bias on a cube or an array");
  }

  for (const Value *V : {Ops.Lod, Ops.Ddx, Ops.Ddy})
    if (V)
      Args.push_back(get(V));
  if (Ops.Offset)
    Args.push_back(getTexelOffset(Ops.Offset, TexelOffsetLimit));
  if (Ops.MinLod)
    Args.push_back(get(Ops.MinLod));
  const StringRef Form =
      B.save(Twine("texture") +
             (Ops.Lod   ? "Lod"
              : Ops.Ddx ? "Grad"
                        : "") +
             (Ops.Offset ? "Offset" : "") + (Ops.MinLod ? "Clamp" : ""));
  return callTexture(Call, Form, std::move(Args),
                     Ops.Bias ? get(Ops.Bias) : nullptr);
}

const Expr *FunctionWriter::buildGather(const GatherOp &Gather) {
  const Value *Compare = Gather.getCompare();
  Arguments Args = {
      getSampled(Gather.getTexture(), Gather.getSampler(), Compare)};
  Args.push_back(get(Gather.getCoord()));
  if (Compare)
    Args.push_back(get(Compare));
  StringRef Form = "textureGather";
  if (const Value *Offset = Gather.getOffset()) {
    Form = "textureGatherOffset";
    Args.push_back(getTexelOffset(Offset, GatherOffsetLimit));
  } else if (const auto *Offsets =
                 cast_or_null<Constant>(Gather.getOffsets())) {
    Form = "textureGatherOffsets";
    Arguments Each;
    for (unsigned I = 0; I != Offsets->getType()->getArrayNumElements(); ++I)
      Each.push_back(
          getTexelOffset(Offsets->getAggregateElement(I), GatherOffsetLimit));
    Args.push_back(B.call("ivec2[]", {}, Each));
  }
  const unsigned Component = Compare ? 0 : Gather.getComponent();
  return callTexture(Gather, Form, std::move(Args),
                     Component ? B.integer(Component) : nullptr);
}

const Expr *FunctionWriter::buildTexelLoad(const TexelLoadOp &Load) {
  const Resource &R = getResource(Load.getTexture());
  const bool IsAttachment = R.Descriptor == Descriptor::InputAttachment;
  Arguments Args = {getUnsampled(Load.getTexture(), ResourceTable::Read)};
  if (!IsAttachment)
    Args.push_back(get(Load.getCoord(), ScalarType::I32));
  for (const Value *V : {Load.getLod(), Load.getSample()})
    if (V)
      Args.push_back(get(V, ScalarType::I32));
  if (const Value *Offset = Load.getOffset())
    Args.push_back(getTexelOffset(Offset, TexelOffsetLimit));
  if (R.Dim == Dimension::Cube && !R.isStorageImage())
    C.refuse("GLSL cannot fetch a texel of a cube texture");
  return callTexture(Load,
                     IsAttachment         ? "subpassLoad"
                     : R.isStorageImage() ? "imageLoad"
                     : Load.getOffset()   ? "texelFetchOffset"
                                          : "texelFetch",
                     std::move(Args), nullptr);
}

/// A texture's number of levels or samples, where only the host knows that.
const Expr *FunctionWriter::buildCount(const Value *Handle, bool OfLevels) {
  const Expr *Texture = getUnsampled(Handle, ResourceTable::Query);
  const Expr *Given = Resources.getCount(cast<HandleOp>(Handle)->getResource(),
                                         get(Handle), OfLevels);
  if (!OfLevels)
    return Given;
  const Resource &R = getResource(Handle);
  const unsigned Axes = R.Dim == Dimension::Cube ? 2 : R.getNumAxes();
  const Expr *Size =
      Body.widen(B.call("textureSize", {ScalarType::I32, Axes + R.Layered},
                        {Texture, B.integer(0)}));
  const Expr *Longest = B.slice(Size, 0);
  for (unsigned Axis = 1; Axis != Axes; ++Axis)
    Longest = B.call("max", ScalarType::I32, {Longest, B.slice(Size, Axis)});
  return C.callHelper(Helper::CountLevels, {Given, Longest});
}

const Expr *FunctionWriter::buildTextureOp(const ValueInfo &Info) {
  const auto &Call = *cast<CallInst>(Info.V);
  const Value *Handle = Call.getArgOperand(0);
  const bool IsImage = getResource(Handle).isStorageImage();
  const auto GetTexel = [&](ResourceTable::Use How, const Value *Sample) {
    Arguments Args = {getResource(Handle, How)};
    Args.push_back(get(Call.getArgOperand(1), ScalarType::I32));
    if (Sample)
      Args.push_back(get(Sample, ScalarType::I32));
    return Args;
  };
  const auto Query = [&](StringRef Function, const Value *Lod = nullptr) {
    Arguments Args = {getUnsampled(Handle, ResourceTable::Query)};
    if (Lod)
      Args.push_back(get(Lod, ScalarType::I32));
    return B.withPrecision(
        B.call(Function, getType(Info).with(ScalarType::I32), Args),
        /*Relaxed=*/false);
  };

  switch (Info.Code) {
  case OpCode::Sample: {
    SampleOperands Ops(cast<SampleOp>(Call));
    Ops.Bias = cast<SampleOp>(Call).getBias();
    return buildSample(Call, Ops);
  }
  case OpCode::SampleLod: {
    const auto &Sample = cast<SampleLodOp>(Call);
    SampleOperands Ops(Sample);
    Ops.Lod = Sample.getLod();
    Ops.Ddx = Sample.getDdx();
    Ops.Ddy = Sample.getDdy();
    return buildSample(Call, Ops);
  }
  case OpCode::Gather:
    return buildGather(cast<GatherOp>(Call));
  case OpCode::TexelLoad:
    return buildTexelLoad(cast<TexelLoadOp>(Call));
  case OpCode::TexelStore: {
    const auto &Store = cast<TexelStoreOp>(Call);
    Arguments Args = GetTexel(ResourceTable::Write, Store.getSample());
    Args.push_back(get(Store.getValue(), getTexelType(Call).Scalar));
    return B.call("imageStore", {}, Args);
  }
  case OpCode::TexelAtomic: {
    const auto &Atomic = cast<TexelAtomicOp>(Call);
    return buildAtomic(Atomic.getKind(), /*OnImage=*/true,
                       GetTexel(ResourceTable::Atomic, Atomic.getSample()),
                       getTexelType(Call).Scalar, Atomic.getValue(),
                       Atomic.getExpected());
  }
  case OpCode::TextureSize:
    return Query(IsImage ? "imageSize" : "textureSize",
                 cast<TextureSizeOp>(Call).getLod());
  case OpCode::TextureLevels:
    return C.Env.has(Feature::QueryLevels)
               ? Query("textureQueryLevels")
               : buildCount(Handle, /*OfLevels=*/true);
  case OpCode::TextureSamples:
    if (!C.Env.has(Feature::QuerySamples))
      return buildCount(Handle, /*OfLevels=*/false);
    return Query(IsImage ? "imageSamples" : "textureSamples");
  default: {
    const auto &Lod = cast<TextureLodOp>(Call);
    const Expr *Sampled =
        getSampled(Handle, Lod.getSampler(), getResource(Handle).Shadow);
    return B.call(C.Env.Basics.has(Feature::QueryLod) ? "textureQueryLod"
                                                      : "textureQueryLOD",
                  getType(Info), {Sampled, get(Lod.getCoord())});
  }
  }
}
