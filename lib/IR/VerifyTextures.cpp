//===- VerifyTextures.cpp - Checks accesses to textures -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the operands of each operation on a texture against the resource that
/// it accesses.
///
//===----------------------------------------------------------------------===//

#include "VerifyTextures.h"
#include "shaderopt/IR/Interface.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// The operands that texture operations share; null where one has none.
struct TexelAccess {
  Value *Coord = nullptr;
  Type *Texel = nullptr;
  Value *Offset = nullptr;
  Value *Sample = nullptr;
  Value *Lod = nullptr;
};

} // namespace

static unsigned widthOf(const Value *V) { return getWidth(V->getType()); }

/// The error for an access that needs \p Wanted, which \p R is not.
static Error wrongResource(const char *Wanted, const Resource &R) {
  return makeError("needs {0}, but {1}", Wanted, R.describe());
}

/// Checks that the vector \p What has as many components as \p R needs.
static Error checkWidth(const char *What, unsigned Found, unsigned Wanted,
                        const Resource &R) {
  if (Found == Wanted)
    return Error::success();
  return makeError("the width of {0} is {1}, but must be {2}, since {3}", What,
                   Found, Wanted, R.describe());
}

static Error checkTexelType(const Resource &R, Type *T, unsigned Width) {
  if (withoutStatus(T) ==
      withWidth(getLLVMType(T->getContext(), R.TexelType), Width))
    return Error::success();
  return makeError("the texel must be {0} x {1} for this resource", Width,
                   getEnumName(R.TexelType));
}

static Error checkOffset(const Resource &R, const Value *Offset) {
  if (!Offset)
    return Error::success();
  if (R.Dim == Dimension::Cube)
    return wrongResource("a 1D, 2D or 3D texture for an offset", R);
  return checkWidth("the offset", widthOf(Offset), R.getNumAxes(), R);
}

static Error checkGather(const GatherOp::Args &A, const Resource &R) {
  if (A.Component > 3)
    return makeError("the component is {0}, but must be 0 to 3", A.Component);
  if (A.Offset && A.Offsets)
    return makeError("'offset' and 'offsets' cannot both be given");
  if (R.Dim != Dimension::D2 && R.Dim != Dimension::Cube)
    return wrongResource("a 2D or cube texture", R);
  if (R.Dim == Dimension::Cube && A.Offsets)
    return wrongResource("a 2D texture for 'offsets'", R);
  return Error::success();
}

/// Checks that the mip level is given in exactly one way.
static Error checkLevel(const SampleLodOp::Args &A, const Resource &R) {
  if (A.Lod && (A.Ddx || A.Ddy || A.MinLod))
    return makeError(
        "'lod' cannot be combined with derivatives or a minimum level");
  if (A.Lod)
    return Error::success();
  if (!A.Ddx || !A.Ddy)
    return makeError("needs either 'lod', or both 'ddx' and 'ddy'");
  if (Error E = checkWidth("'ddx'", widthOf(A.Ddx), R.getNumAxes(), R))
    return E;
  return checkWidth("'ddy'", widthOf(A.Ddy), R.getNumAxes(), R);
}

static Error checkFiltering(const CallInst &Call, const Resource &R,
                            Value *Sampler, Value *Compare,
                            TexelAccess Access) {
  if (!R.hasLevels())
    return wrongResource("a sampled texture that has mip levels", R);
  if ((R.Descriptor == Descriptor::SampledImage) != (Sampler != nullptr))
    return makeError("'sampler' is required for a separate texture, and not "
                     "allowed for a combined image sampler");
  // A query of the level reads no texel, and takes no layer.
  const unsigned NumCoords = R.getNumAxes() + (Access.Texel && R.Layered);
  if (Error E =
          checkWidth("the coordinate", widthOf(Access.Coord), NumCoords, R))
    return E;
  if (Compare && R.Dim == Dimension::D3)
    return wrongResource("a 1D, 2D or cube texture for a depth comparison", R);
  if (Compare && R.TexelType != ScalarType::F32)
    return makeError("a depth comparison needs f32 texels, but these are {0}",
                     getEnumName(R.TexelType));
  if (Error E = checkOffset(R, Access.Offset))
    return E;
  const bool Single = Compare && !isa<GatherOp>(Call);
  return Access.Texel ? checkTexelType(R, Access.Texel, Single ? 1 : 4)
                      : Error::success();
}

static Error checkFetch(const CallInst &Call, const Resource &R,
                        TexelAccess Access) {
  const bool Cube = R.Dim == Dimension::Cube;
  if (Cube && !R.isStorageImage())
    return makeError("a cube texture cannot be read by texel coordinates; "
                     "sample it instead");
  // The face and the layer of a cube image share the third coordinate.
  const unsigned NumCoords = R.getNumAxes() + (R.Layered && !Cube);
  if (Error E =
          checkWidth("the coordinate", widthOf(Access.Coord), NumCoords, R))
    return E;
  if (R.Multisampled != (Access.Sample != nullptr))
    return makeError("'sample' is required for a multisampled texture, and not "
                     "allowed for any other");
  if ((Access.Lod || Access.Offset) && !R.hasLevels())
    return wrongResource("a texture with mip levels for 'lod' or 'offset'", R);
  if (Error E = checkOffset(R, Access.Offset))
    return E;
  return checkTexelType(R, Access.Texel, isa<TexelAtomicOp>(Call) ? 1 : 4);
}

Error shaderopt::verifyTextureAccess(const CallInst &Call, OpCode Code,
                                     const Resource &R) {
  Type *T = Call.getType();
  switch (Code) {
  case OpCode::Sample: {
    const auto A = static_cast<const SampleOp &>(Call).getArgs();
    return checkFiltering(Call, R, A.Sampler, A.Compare,
                          {A.Coord, T, A.Offset});
  }
  case OpCode::SampleLod: {
    const auto A = static_cast<const SampleLodOp &>(Call).getArgs();
    if (Error E = checkLevel(A, R))
      return E;
    return checkFiltering(Call, R, A.Sampler, A.Compare,
                          {A.Coord, T, A.Offset});
  }
  case OpCode::Gather: {
    const auto A = static_cast<const GatherOp &>(Call).getArgs();
    if (Error E = checkGather(A, R))
      return E;
    return checkFiltering(Call, R, A.Sampler, A.Compare,
                          {A.Coord, T, A.Offset});
  }
  case OpCode::TextureLod: {
    const auto &Op = static_cast<const TextureLodOp &>(Call);
    return checkFiltering(Call, R, Op.getSampler(), nullptr, {Op.getCoord()});
  }
  case OpCode::TexelLoad: {
    const auto A = static_cast<const TexelLoadOp &>(Call).getArgs();
    return checkFetch(Call, R, {A.Coord, T, A.Offset, A.Sample, A.Lod});
  }
  case OpCode::TexelStore: {
    const auto &Op = static_cast<const TexelStoreOp &>(Call);
    return checkFetch(
        Call, R,
        {Op.getCoord(), Op.getValue()->getType(), nullptr, Op.getSample()});
  }
  case OpCode::TexelAtomic: {
    const auto A = static_cast<const TexelAtomicOp &>(Call).getArgs();
    return checkFetch(Call, R, {A.Coord, T, nullptr, A.Sample});
  }
  case OpCode::TextureSize: {
    if (R.Dim == Dimension::Subpass)
      return wrongResource("a texture, an image or a texel buffer", R);
    if (static_cast<const TextureSizeOp &>(Call).getLod() && !R.hasLevels())
      return wrongResource("a texture with mip levels for 'lod'", R);
    const unsigned Axes = R.Dim == Dimension::Cube ? 2 : R.getNumAxes();
    return checkWidth("the result", getWidth(T), Axes + R.Layered, R);
  }
  case OpCode::TextureLevels:
    if (!R.hasLevels())
      return wrongResource("a texture with mip levels", R);
    return Error::success();
  default:
    if (!R.Multisampled || R.Dim != Dimension::D2)
      return wrongResource("a multisampled 2D texture", R);
    return Error::success();
  }
}
