//===- Textures.cpp - Direct3D's textures ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds Direct3D's sampling, gathers, texel accesses and texture queries.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/Frontends/D3D/Resources.h"
#include "shaderopt/Support/Error.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::d3d;

constexpr unsigned TexelWidth = 4;
/// The number of bits that are used of a texel offset.
constexpr unsigned SampleOffsetBits = 4, GatherOffsetBits = 6;

unsigned Resources::getNumCoordinates(const Handle &H) const {
  return get(H).hasTexels() ? get(H).getNumAxes() + get(H).Layered : 0;
}

Value *Resources::getCoord(ArrayRef<Value *> Coord, unsigned Count) {
  SmallVector<Value *, 4> Parts(Coord.take_front(Count));
  if (Parts.size() != Count)
    Parts.resize(Count, Constant::getNullValue(Coord[0]->getType()));
  return B.createVector(Parts);
}

/// Null if there is none.
Value *Resources::getOffset(const Resource &R, ArrayRef<Value *> Offset,
                            unsigned Bits) {
  Offset = Offset.take_front(R.getNumAxes());
  if (R.Dim == Dimension::Cube || R.Dim == Dimension::Buffer ||
      all_of(Offset, [&](Value *V) { return V == B.getIndex(0); }))
    return nullptr;
  SmallVector<Value *, 3> Parts;
  for (Value *V : Offset)
    Parts.push_back(createBitExtract(B, /*Signed=*/true, B.getIndex(Bits),
                                     B.getIndex(0), V));
  return getCoord(Parts, R.getNumAxes());
}

Type *Resources::getTexelType(const Resource &R, bool HasStatus) {
  Type *Ty = withWidth(B.getType(R.TexelType), TexelWidth);
  return HasStatus ? withStatus(Ty) : Ty;
}

Error Resources::checkSampling(const SampleOperands &Ops) const {
  const Resource &R = get(Ops.Texture);
  if (R.Descriptor != Descriptor::SampledImage || R.Multisampled)
    return mismatch(Ops.Texture, "sample");
  if (get(Ops.Sampler).Descriptor != Descriptor::Sampler)
    return mismatch(Ops.Sampler, "sample with");
  if (Ops.Compare && (R.Dim == Dimension::D3 || !isFloat(R.TexelType)))
    return makeError("a depth comparison needs a 1D, 2D or cube texture of "
                     "floats, but {0} is 3D or holds integers",
                     R.getSlot());
  return Error::success();
}

/// The coordinates, moved by an offset that is no constant. Vulkan has only
/// constant ones, so this scales it by the size of the nearest level.
Value *Resources::moveByTexels(const SampleOperands &Ops, Value *Offset) {
  Value *Level = Ops.Lod;
  if (!Level && Ops.DDX.empty()) {
    Level = B.createComponent(cantFail(getLevelOfDetail(Ops)), 0);
    if (Ops.Bias)
      Level = B.CreateFAdd(Level, Ops.Bias);
  }
  const unsigned NumAxes = get(Ops.Texture).getNumAxes();
  Type *SizeTy = withWidth(B.getInt32Ty(), getNumCoordinates(Ops.Texture));
  const auto GetAxis = [&](Value *Vector, unsigned Axis) {
    return B.CreateSIToFP(B.createComponent(Vector, Axis), B.getFloatTy());
  };
  if (!Level) {
    Value *Size = B.createTextureSize(SizeTy, Ops.Texture.V, B.getIndex(0));
    Value *Longest = B.getFloat(1);
    for (const ArrayRef<Value *> Gradient : {Ops.DDX, Ops.DDY}) {
      SmallVector<Value *, 3> Texels;
      for (unsigned I = 0; I != NumAxes; ++I)
        Texels.push_back(B.CreateFMul(Gradient[I], GetAxis(Size, I)));
      Longest = B.createMath(Intrinsic::maximumnum,
                             {Longest, B.createLength(B.createVector(Texels))});
    }
    Level = B.createMath(Intrinsic::log2, Longest);
  }
  Level = createFloatToInt(B, B.CreateFAdd(Level, B.getFloat(0.5)),
                           B.getInt32Ty(), /*Signed=*/false);
  Value *Last = B.CreateSub(getLevelCount(Ops.Texture), B.getIndex(1));
  Value *Size = B.createTextureSize(
      SizeTy, Ops.Texture.V, B.createMath(Intrinsic::umin, {Level, Last}));

  SmallVector<Value *, 4> Coord(Ops.Coord);
  for (unsigned I = 0; I != NumAxes; ++I) {
    Value *Texels = GetAxis(Offset, I);
    Coord[I] = B.CreateFAdd(Coord[I], B.CreateFDiv(Texels, GetAxis(Size, I)));
  }
  return getCoord(Coord, getNumCoordinates(Ops.Texture));
}

Expected<Fetched> Resources::sample(const SampleOperands &Ops) {
  if (Error E = checkSampling(Ops))
    return E;
  const bool IsImplicit = !Ops.Lod && Ops.DDX.empty();
  Expected<bool> HasLevel = IsImplicit ? requireQuads(IF) : true;
  if (!HasLevel)
    return HasLevel.takeError();
  if (!*HasLevel) {
    // Derivatives of 0 choose the largest level, whatever the bias.
    SampleOperands Largest = Ops;
    Largest.Lod = B.getFloat(0);
    Largest.Bias = nullptr;
    return sample(Largest);
  }
  const Resource &R = get(Ops.Texture);
  Value *Offset = getOffset(R, Ops.Offset, SampleOffsetBits);
  Value *Coord = Offset && !isa<Constant>(Offset)
                     ? moveByTexels(Ops, std::exchange(Offset, nullptr))
                     : getCoord(Ops.Coord, getNumCoordinates(Ops.Texture));
  // A clamp at level 0 does nothing, but would need a capability.
  Value *MinLod = Ops.MinLod == B.getFloat(0) ? nullptr : Ops.MinLod;
  Type *Ty = Ops.Compare ? B.getFloatTy() : getTexelType(R, false);
  if (Ops.WantsStatus)
    Ty = withStatus(Ty);
  if (IsImplicit)
    return split(B.createSample(Ty, {Ops.Texture.V, Ops.Sampler.V, Coord,
                                     Ops.Compare, Ops.Bias, Offset, MinLod}),
                 Ops.WantsStatus);

  SampleLodOp::Args Args{Ops.Texture.V, Ops.Sampler.V, Coord, Ops.Compare};
  Args.Offset = Offset;
  if (Ops.Lod) {
    Args.Lod = MinLod ? B.createMath(Intrinsic::maximumnum, {Ops.Lod, MinLod})
                      : Ops.Lod;
  } else {
    Args.Ddx = getCoord(Ops.DDX, R.getNumAxes());
    Args.Ddy = getCoord(Ops.DDY, R.getNumAxes());
    Args.MinLod = MinLod;
  }
  return split(B.createSampleLod(Ty, Args), Ops.WantsStatus);
}

Expected<Fetched> Resources::gather(const SampleOperands &Ops,
                                    unsigned Component) {
  if (Error E = checkSampling(Ops))
    return E;
  const Resource &R = get(Ops.Texture);
  if (R.Dim != Dimension::D2 && R.Dim != Dimension::Cube)
    return makeError("gather needs a 2D or cube texture, but {0}",
                     R.describe());
  assert(Component < TexelWidth && "a texel has no such component");
  // A depth format has only one component.
  if (Ops.Compare)
    Component = 0;
  Value *Coord = getCoord(Ops.Coord, getNumCoordinates(Ops.Texture));
  Value *Offset = getOffset(R, Ops.Offset, GatherOffsetBits);
  return split(B.createGather(getTexelType(R, Ops.WantsStatus),
                              {Ops.Texture.V, Ops.Sampler.V, Coord, Component,
                               Ops.Compare, Offset}),
               Ops.WantsStatus);
}

Expected<Value *> Resources::getLevelOfDetail(const SampleOperands &Ops) {
  if (Error E = checkSampling(Ops))
    return E;
  Expected<bool> HasQuads = requireQuads(IF);
  if (!HasQuads)
    return HasQuads.takeError();
  if (!*HasQuads)
    return Constant::getNullValue(withWidth(B.getFloatTy(), 2));
  return B.createTextureLod(Ops.Texture.V, Ops.Sampler.V,
                            getCoord(Ops.Coord, get(Ops.Texture).getNumAxes()));
}

Expected<Fetched> Resources::loadTexel(const Handle &H, ArrayRef<Value *> Coord,
                                       Value *LodOrSample,
                                       ArrayRef<Value *> Offset,
                                       bool WantsStatus) {
  const Resource &R = get(H);
  if (!R.hasTexels() || R.Dim == Dimension::Cube)
    return mismatch(H, "load a texel of");
  TexelLoadOp::Args Args{H.V};
  Args.Offset = getOffset(R, Offset, SampleOffsetBits);
  SmallVector<Value *, 4> Moved(Coord);
  if (Args.Offset && (!R.hasLevels() || !isa<Constant>(Args.Offset))) {
    for (unsigned I = 0; I != R.getNumAxes(); ++I)
      Moved[I] = B.CreateAdd(Moved[I], B.createComponent(Args.Offset, I));
    Args.Offset = nullptr;
  }
  Args.Coord = getCoord(Moved, getNumCoordinates(H));
  if (OneSampleTextures.contains(H.Resource))
    LodOrSample = nullptr;
  if (R.Multisampled || R.hasLevels())
    (R.Multisampled ? Args.Sample : Args.Lod) =
        LodOrSample ? LodOrSample : B.getIndex(0);
  Fetched Texel =
      split(B.createTexelLoad(getTexelType(R, WantsStatus), Args), WantsStatus);
  if (getBitWidth(R.TexelType) == 64) {
    // Direct3D sees such a texel as two words.
    Value *Words = B.CreateBitCast(B.createComponent(Texel.Data, 0),
                                   withWidth(B.getInt32Ty(), 2));
    Texel.Data = B.CreateShuffleVector(
        Words, ConstantVector::get({B.getIndex(0), B.getIndex(1)}),
        {0, 1, 2, 3});
  }
  return Texel;
}

Error Resources::storeTexel(const Handle &H, ArrayRef<Value *> Coord,
                            ArrayRef<Value *> Values, Value *Sample) {
  const Resource &R = get(H);
  if (!R.isStorageImage())
    return mismatch(H, "write a texel of");
  const bool IsWide = getBitWidth(R.TexelType) == 64;
  Type *Ty = IsWide ? B.getInt32Ty() : B.getType(R.TexelType);
  SmallVector<Value *, TexelWidth> Parts;
  for (Value *V : Values)
    Parts.push_back(createReinterpret(B, V, Ty, isSigned(R.TexelType)));
  if (IsWide)
    Parts.assign(TexelWidth,
                 B.CreateBitCast(getCoord(Parts, 2), B.getInt64Ty()));
  Value *Position = getCoord(Coord, getNumCoordinates(H));
  if (!Sample)
    Sample = B.getIndex(0);
  B.createTexelStore(H.V, Position, getCoord(Parts, TexelWidth),
                     R.Multisampled ? Sample : nullptr);
  return Error::success();
}

Expected<Value *> Resources::createTexelAtomic(const Handle &H,
                                               ArrayRef<Value *> Coord,
                                               AtomicKind Kind, Value *V,
                                               Value *Compared) {
  const Resource &R = get(H);
  if (isFloat(R.TexelType) && Kind != AtomicKind::Exchange)
    return makeError(
        unsupported("{0} has float texels, which Vulkan can only exchange"),
        R.getSlot());
  if (R.Multisampled ||
      getBitWidth(R.TexelType) != V->getType()->getIntegerBitWidth())
    return makeError("an atomic operation needs a single-sampled image whose "
                     "texels are as wide as its operand, but {0} is not one",
                     R.getSlot());
  if (R.Format == ImageFormat::Unknown || !H.Index)
    forEachChoice(H, [&](unsigned I) {
      if (ImageFormat &Format = IF.Resources[I].Format;
          Format == ImageFormat::Unknown)
        Format = isFloat(R.TexelType)    ? ImageFormat::R32f
                 : isSigned(R.TexelType) ? ImageFormat::R32i
                                         : ImageFormat::R32ui;
    });
  Value *Position = getCoord(Coord, getNumCoordinates(H));
  Value *Old = B.createTexelAtomic({H.V, Position, Kind,
                                    B.CreateBitCast(V, B.getType(R.TexelType)),
                                    Compared});
  return B.CreateBitCast(Old, V->getType());
}

Expected<Value *> Resources::getTextureSize(const Handle &H, Value *Lod) {
  const Resource &R = get(H);
  if (!R.hasTexels())
    return mismatch(H, "measure");
  Type *Ty = withWidth(B.getInt32Ty(),
                       getNumCoordinates(H) - (R.Dim == Dimension::Cube));
  if (!R.hasLevels())
    return B.createTextureSize(Ty, H.V);
  if (!Lod || Lod == B.getIndex(0) || OneSampleTextures.contains(H.Resource))
    return B.createTextureSize(Ty, H.V, B.getIndex(0));
  Value *Exists = B.CreateICmpULT(Lod, getLevelCount(H));
  Value *Size =
      B.createTextureSize(Ty, H.V, B.CreateSelect(Exists, Lod, B.getIndex(0)));
  return B.CreateSelect(Exists, Size, Constant::getNullValue(Ty));
}

Value *Resources::getLevelCount(const Handle &H) {
  if (get(H).hasTexels() && get(H).hasLevels() &&
      !OneSampleTextures.contains(H.Resource))
    return B.createTextureLevels(H.V);
  return B.getIndex(1);
}

Value *Resources::getSampleCount(const Handle &H) {
  if (get(H).Multisampled)
    return B.createTextureSamples(H.V);
  return B.getIndex(1);
}

Value *Resources::getRasterizerSampleCount() {
  return B.createState(B.getInt32Ty(), IF.getOrAddState("sample-count"));
}

Value *Resources::getSamplePosition(Value *Count, Value *Index) {
  // In sixteenths of a pixel. The pattern of N samples starts at entry N.
  constexpr unsigned MaxSamples = 16;
  constexpr float Sixteenth = 1.0F / 16;
  static constexpr int8_t Patterns[2 * MaxSamples][2] = {
      {0, 0},  {0, 0},  {4, 4},  {-4, -4}, {-2, -6}, {6, -2},  {-6, 2},
      {2, 6},  {1, -3}, {-1, 3}, {5, 1},   {-3, -5}, {-5, 5},  {-7, -1},
      {3, 7},  {7, -7}, {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2},
      {2, 5},  {5, 3},  {3, -5}, {-2, 6},  {0, -7},  {-4, -6}, {-6, 4},
      {-8, 0}, {7, -4}, {6, 7},  {-7, -8}};
  Type *PositionTy = withWidth(B.getFloatTy(), 2);
  auto *TableTy = ArrayType::get(PositionTy, std::size(Patterns));
  if (!SamplePositions) {
    SmallVector<Constant *, std::size(Patterns)> Entries;
    for (const auto [X, Y] : Patterns)
      Entries.push_back(ConstantVector::get(
          {B.getFloat(X * Sixteenth), B.getFloat(Y * Sixteenth)}));
    SamplePositions =
        B.createTable(ConstantArray::get(TableTy, Entries), "sample_positions");
  }
  Value *InPattern = B.CreateICmpULT(Index, Count);
  Value *Exists =
      B.CreateAnd(InPattern, B.CreateICmpULE(Count, B.getIndex(MaxSamples)));
  Value *Entry =
      B.CreateSelect(Exists, B.CreateAdd(Count, Index), B.getIndex(0));
  return B.CreateLoad(PositionTy, B.CreateInBoundsGEP(TableTy, SamplePositions,
                                                      {B.getIndex(0), Entry}));
}
