//===- Feedback.cpp - Sampler feedback ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes sampler feedback, which Vulkan lacks, with atomic operations. The map
/// is an image of 32-bit texels, one for each mip region of level 0. Bit n of
/// texel (x, y) says that region (x, y) of level n was read.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "shaderopt/Frontends/D3D/Flow.h"
#include "shaderopt/Frontends/D3D/Resources.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/Support/Error.h"
#include <array>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::d3d;

constexpr unsigned NumAxes = 2;

namespace {

/// What one sample reads along one axis of the texture.
struct Axis {
  /// The texels of level 0, and the logarithm of those in a region.
  Value *Size, *RegionShift;
  /// The middle of the footprint and half its length, as parts of the texture.
  Value *Center, *Radius;
};

} // namespace

static Value *createMin(ShaderBuilder &B, Value *X, Value *Y) {
  return B.createMath(X->getType()->isFloatTy() ? Intrinsic::minimumnum
                                                : Intrinsic::umin,
                      {X, Y});
}

static Value *createMax(ShaderBuilder &B, Value *X, Value *Y) {
  return B.createMath(X->getType()->isFloatTy() ? Intrinsic::maximumnum
                                                : Intrinsic::umax,
                      {X, Y});
}

/// Rounds down, and clamps to the numbers below \p Count.
static Value *createIndex(ShaderBuilder &B, Value *X, Value *Count) {
  return createMin(B, createFloatToInt(B, X, B.getInt32Ty(), /*Signed=*/false),
                   B.CreateSub(Count, B.getIndex(1)));
}

/// Computes the logarithm of a mip region's size. That size is a power of two
/// and at most half the texture's, so it is the smallest power of two with
/// which the map covers the texture.
static Value *createRegionShift(ShaderBuilder &B, Value *Texels,
                                Value *Regions) {
  Value *Last = B.CreateSub(Texels, B.getIndex(1));
  Value *Share = createDivision(B, Instruction::UDiv, Last, Regions);
  return B.CreateAdd(B.createFindUMSB(Share), B.getIndex(1));
}

/// Wraps a coordinate that is outside the texture. A shader cannot see the
/// sampler's address mode, so such a coordinate is taken to mean wrapping.
static Value *createWrapped(ShaderBuilder &B, Value *Coord) {
  Value *IsInside = B.CreateFCmpOEQ(B.createSaturate(Coord), Coord);
  return B.CreateSelect(IsInside, Coord, B.createFract(Coord));
}

/// The level that gradients choose without anisotropic filtering.
static Value *createGradientLevel(ShaderBuilder &B, const SampleOperands &Ops,
                                  ArrayRef<Axis> Axes) {
  const auto GetLength = [&](ArrayRef<Value *> Gradient) {
    SmallVector<Value *, NumAxes> Texels;
    for (const auto [A, Part] : zip(Axes, Gradient))
      Texels.push_back(
          B.CreateFMul(Part, B.CreateUIToFP(A.Size, B.getFloatTy())));
    return B.createLength(B.createVector(Texels));
  };
  Value *Longest = createMax(B, GetLength(Ops.DDX), B.getFloat(1));
  return B.createMath(Intrinsic::log2,
                      createMax(B, GetLength(Ops.DDY), Longest));
}

/// The first and the last region of \p Level that the footprint touches. They
/// are the same or neighbours.
static std::array<Value *, 2> createRegions(ShaderBuilder &B, const Axis &A,
                                            Value *Level) {
  Type *Float = B.getFloatTy();
  Value *Size = createMax(B, createShift(B, Instruction::LShr, A.Size, Level),
                          B.getIndex(1));
  Value *Scale = B.CreateUIToFP(Size, Float);
  Value *Region = B.CreateUIToFP(
      createShift(B, Instruction::Shl, B.getIndex(1), A.RegionShift), Float);
  // A bilinear filter reads the texels within half a texel.
  Value *Half = B.getFloat(0.5);
  Value *Radius = createMax(B, B.CreateFMul(A.Radius, Scale), Half);
  Radius = createMin(B, Radius, B.CreateFMul(Region, Half));
  Value *Center = B.CreateFMul(A.Center, Scale);
  Value *First = createIndex(B, B.CreateFSub(Center, Radius), Size);
  Value *End = B.createMath(Intrinsic::ceil, B.CreateFAdd(Center, Radius));
  Value *Last = createIndex(B, B.CreateFSub(End, B.getFloat(1)), Size);
  return {createShift(B, Instruction::LShr, First, A.RegionShift),
          createShift(B, Instruction::LShr, Last, A.RegionShift)};
}

/// \p Layer is null unless the map has layers.
static void markLevel(ShaderBuilder &B, Value *Map, ArrayRef<Axis> Axes,
                      Value *Layer, Value *Level) {
  const std::array<Value *, 2> Columns = createRegions(B, Axes[0], Level);
  const std::array<Value *, 2> Rows = createRegions(B, Axes[1], Level);
  Value *Bit = createShift(B, Instruction::Shl, B.getIndex(1), Level);
  const auto ForEach = [&](const std::array<Value *, 2> &Ends,
                           function_ref<void(Value *)> Visit) {
    Visit(Ends[0]);
    createIf(B, B.CreateICmpNE(Ends[0], Ends[1]), [&] { Visit(Ends[1]); });
  };
  ForEach(Rows, [&](Value *Y) {
    ForEach(Columns, [&](Value *X) {
      Value *Coord =
          Layer ? B.createVector({X, Y, Layer}) : B.createVector({X, Y});
      // Many pixels read one region, and only the first needs the atomic.
      Value *Known =
          B.createTexelLoad(withWidth(B.getInt32Ty(), 4), {Map, Coord});
      createIf(B, B.CreateIsNull(B.CreateAnd(B.createComponent(Known, 0), Bit)),
               [&] { B.createTexelAtomic({Map, Coord, AtomicKind::Or, Bit}); });
    });
  });
}

Error Resources::writeFeedback(const Handle &Map, const SampleOperands &Ops) {
  if (Error E = checkSampling(Ops))
    return E;
  const Resource &R = get(Map);
  if (!R.isStorageImage() || R.Dim != Dimension::D2 ||
      R.Format != ImageFormat::R32ui)
    return mismatch(Map, "write sampler feedback to");
  if (get(Ops.Texture).Dim != Dimension::D2)
    return makeError("sampler feedback needs a 2D texture, but {0}",
                     get(Ops.Texture).describe());

  Value *Texels = cantFail(getTextureSize(Ops.Texture, nullptr));
  Value *Regions = cantFail(getTextureSize(Map, nullptr));
  std::array<Axis, NumAxes> Axes;
  for (const auto [N, A] : enumerate(Axes)) {
    A.Size = B.createComponent(Texels, N);
    A.RegionShift = createRegionShift(B, A.Size, B.createComponent(Regions, N));
    A.Center = createWrapped(B, Ops.Coord[N]);
    A.Radius = B.getFloat(0);
  }

  Value *Lod = Ops.DDX.empty() ? Ops.Lod : createGradientLevel(B, Ops, Axes);
  Expected<bool> HasQuads = Lod ? false : requireQuads(IF);
  if (!HasQuads)
    return HasQuads.takeError();
  if (*HasQuads) {
    // The query knows the sampler's filter and clamps, but takes no bias. So
    // the bias scales the coordinates, and with them their derivatives.
    Value *Scale =
        Ops.Bias ? B.createMath(Intrinsic::exp2, Ops.Bias) : B.getFloat(1);
    std::array<Value *, NumAxes> Scaled;
    for (const auto [A, Coord, Given] : zip(Axes, Scaled, Ops.Coord)) {
      Coord = B.CreateFMul(Given, Scale);
      // An anisotropic filter reads along the whole of the longer derivative.
      Value *X = B.createMath(Intrinsic::fabs,
                              B.createDerivX(Coord, Granularity::Coarse));
      Value *Y = B.createMath(Intrinsic::fabs,
                              B.createDerivY(Coord, Granularity::Coarse));
      A.Radius = B.CreateFMul(createMax(B, X, Y), B.getFloat(0.5));
    }
    Lod = B.createComponent(B.createTextureLod(Ops.Texture.V, Ops.Sampler.V,
                                               B.createVector(Scaled)),
                            0);
  } else if (!Lod) {
    Lod = B.getFloat(0);
  }
  if (Ops.MinLod)
    Lod = createMax(B, Lod, Ops.MinLod);

  Value *Layer = nullptr;
  if (R.Layered)
    Layer =
        createIndex(B, B.createMath(Intrinsic::roundeven, Ops.Coord[NumAxes]),
                    B.createComponent(Regions, NumAxes));

  // A filter has 8 bits for the weight of a level, and does not read a level
  // whose weight rounds to 0.
  constexpr float LeastWeight = 1.0F / 512;
  Value *Levels = getLevelCount(Ops.Texture);
  Value *Fine =
      createIndex(B, B.CreateFAdd(Lod, B.getFloat(LeastWeight)), Levels);
  Value *Coarse =
      createIndex(B, B.CreateFAdd(Lod, B.getFloat(1 - LeastWeight)), Levels);
  markLevel(B, Map.V, Axes, Layer, Fine);
  createIf(B, B.CreateICmpNE(Fine, Coarse),
           [&] { markLevel(B, Map.V, Axes, Layer, Coarse); });
  return Error::success();
}
