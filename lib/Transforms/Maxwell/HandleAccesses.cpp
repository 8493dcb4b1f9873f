//===- HandleAccesses.cpp - Rewrites texture and image accesses -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rebuilds each sample, fetch, store, atomic and query for its resource's
/// shape and texel type, and converts the result back to what the code expects.
///
//===----------------------------------------------------------------------===//

#include "HandleAccesses.h"
#include "RawTexels.h"
#include "TextureOffsets.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// Recreates \p Access with other operands, and with the resource's texel type.
static Value *rebuild(ShaderBuilder &B, ShaderOp &Access, OpCode Code,
                      ArrayRef<Value *> Operands, const HandleView &V) {
  Type *T = withoutStatus(Access.getType());
  if (getWidth(T) == 4)
    T = withWidth(B.getType(V.Texels), 4);
  if (Access.getType()->isStructTy())
    T = StructType::get(T, B.getInt32Ty());
  return B.createOp(Code, T, Operands);
}

/// Casts each component alone, so that no cast is left if the code wants the
/// integers.
static Value *castComponents(ShaderBuilder &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  SmallVector<Value *, 4> Components;
  for (unsigned Index = 0; Index != getWidth(To); ++Index)
    Components.push_back(
        B.CreateBitCast(B.createComponent(V, Index), To->getScalarType()));
  return B.createVector(Components);
}

/// Replaces \p Access with what \p Edit makes of the value of \p New.
static void finishAccess(ShaderBuilder &B, ShaderOp &Access, Value *New,
                         function_ref<Value *(Value *)> Edit) {
  Type *T = Access.getType();
  Value *V = T->isStructTy() ? B.CreateExtractValue(New, 0) : New;
  V = castComponents(B, Edit ? Edit(V) : V, withoutStatus(T));
  if (!T->isStructTy())
    return Access.replaceAllUsesWith(V);
  for (User *U : Access.users()) {
    auto *Part = cast<ExtractValueInst>(U);
    Part->replaceAllUsesWith(
        Part->getIndices()[0] ? B.CreateExtractValue(New, 1) : V);
  }
  while (!Access.use_empty())
    Access.user_back()->eraseFromParent();
}

/// Gives \p V a second component, which is \p Row.
static Value *addRow(ShaderBuilder &B, Value *V, float Row) {
  Type *T = V->getType()->getScalarType();
  SmallVector<Value *, 3> Parts = {B.createComponent(V, 0),
                                   T->isFloatTy() ? B.getFloat(Row)
                                                  : Constant::getNullValue(T)};
  if (V->getType()->isVectorTy())
    Parts.push_back(B.createComponent(V, 1));
  return B.createVector(Parts);
}

void maxwell::rewriteTextureAccess(ShaderBuilder &B, HandleBinder &Binder,
                                   MaxwellTextureOp &Op, ShaderOp &Access,
                                   const BoundHandle &To) {
  const HandleView &V = To.V;
  OpCode Code = Access.getCode();
  SmallVector<Value *, 12> Operands(Access.args());
  Operands[0] = To.Handle;
  // All but a fetch have their first operands in common.
  bool Samples = Code != OpCode::TexelLoad;
  if (Samples && To.IsPooled)
    Operands[SampleOp::SamplerArg] =
        Binder.createSampler(Op.getWord(), V.Shadow);
  Value *Offsets = Op.getOffsets();
  if (Op.getDim() == Dimension::D1 && V.Dim == Dimension::D2 &&
      V.Layered == Op.getLayered()) {
    // Sample the middle of the texture's only row.
    Value *&Coord = Operands[Samples ? unsigned(SampleOp::CoordArg)
                                     : TexelLoadOp::CoordArg];
    Coord = addRow(B, Coord, 0.5);
    if (auto *Sample = dyn_cast<SampleLodOp>(&Access);
        Sample && Sample->getDdx())
      for (unsigned Gradient : {SampleLodOp::DdxArg, SampleLodOp::DdyArg})
        Operands[Gradient] = addRow(B, Operands[Gradient], 0);
    if (Offsets)
      Offsets = B.CreateAnd(Offsets, (1 << TexelOffsetBits) - 1);
  }
  if (auto *Fetch = dyn_cast<TexelLoadOp>(&Access)) {
    auto OrZero = [&](Value *Given) { return Given ? Given : B.getIndex(0); };
    bool HasLevels = V.Dim != Dimension::Buffer && !V.Multisampled;
    Operands[TexelLoadOp::LodArg] =
        HasLevels ? OrZero(Fetch->getLod()) : nullptr;
    Operands[TexelLoadOp::SampleArg] =
        V.Multisampled ? OrZero(Fetch->getSample()) : nullptr;
  }
  if (Offsets && isa<SampleOp, SampleLodOp>(Access))
    Code = applyOffsets(B, Code, Offsets, V.getNumCoordinates() - V.Layered,
                        V.getNumCoordinates(), Operands);
  finishAccess(B, Access, rebuild(B, Access, Code, Operands, V), nullptr);
}

void maxwell::rewriteImageAccess(ShaderBuilder &B, MaxwellImageOp &Op,
                                 ShaderOp &Access, const BoundHandle &To) {
  const HandleView &V = To.V;
  SmallVector<Value *, 8> Operands(Access.args());
  Operands[0] = To.Handle;
  bool IsRaw = Op.getRawBytes();
  Type *Texel = withWidth(B.getType(V.Texels), 4);
  if (isa<TexelStoreOp>(Access)) {
    Value *&Data = Operands[TexelStoreOp::ValueArg];
    Data =
        IsRaw ? decodeTexel(B, V.Format, Data) : castComponents(B, Data, Texel);
  }
  if (auto *Atomic = dyn_cast<TexelAtomicOp>(&Access);
      Atomic && !IsRaw && isSigned(V.Texels) &&
      (Atomic->getKind() == AtomicKind::UMin ||
       Atomic->getKind() == AtomicKind::UMax))
    Operands[TexelAtomicOp::KindArg] = B.getIndex(
        unsigned(Atomic->getKind() == AtomicKind::UMin ? AtomicKind::SMin
                                                       : AtomicKind::SMax));
  finishAccess(B, Access, rebuild(B, Access, Access.getCode(), Operands, V),
               [&](Value *New) {
                 return IsRaw && isa<TexelLoadOp>(Access)
                            ? encodeTexel(B, V.Format, New)
                            : New;
               });
}

Value *maxwell::answerQuery(ShaderBuilder &B, MaxwellQueryOp &Op, Value *Handle,
                            const HandleView &V) {
  bool HasLevels = !V.IsImage && !V.Multisampled && V.Dim != Dimension::Buffer;
  bool IsCube = V.Dim == Dimension::Cube;
  unsigned NumSizes = IsCube ? 2 + V.Layered : V.getNumCoordinates();
  unsigned Component = Op.getComponent();
  if (Component == QueryLevels && HasLevels)
    return B.createTextureLevels(Handle);
  if (Component == QuerySamples && V.Multisampled)
    return B.createTextureSamples(Handle);

  Value *Size = B.getIndex(1);
  if (Component < NumSizes) {
    Value *Lod = HasLevels ? Op.getLod() : nullptr;
    if (Lod && !match(Lod, m_Zero()))
      Lod = B.createMath(
          Intrinsic::umin,
          {Lod, B.CreateSub(B.createTextureLevels(Handle), B.getIndex(1))});
    Size = B.createComponent(
        B.createTextureSize(withWidth(B.getInt32Ty(), NumSizes), Handle, Lod),
        Component);
  }
  // The hardware has a cube image as an array of its faces.
  constexpr unsigned NumFaces = 6;
  return IsCube && V.IsImage && Component == 2
             ? B.CreateMul(Size, B.getIndex(NumFaces))
             : Size;
}

bool maxwell::isPlainAccess(const User *U) {
  if (auto *Store = dyn_cast<TexelStoreOp>(U))
    return Store->getValue()->getType()->getScalarSizeInBits() == 32;
  return isa<TexelAtomicOp>(U) ||
         (isa<SampleOp, SampleLodOp, GatherOp, TexelLoadOp, TextureLodOp>(U) &&
          withoutStatus(U->getType())->getScalarSizeInBits() == 32 &&
          (!U->getType()->isStructTy() ||
           all_of(U->users(), IsaPred<ExtractValueInst>)));
}
