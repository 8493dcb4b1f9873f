//===- TextureOffsets.cpp - Texel offsets of a sample ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Applies a sample's texel offsets. An offset counts the texels of the level
/// that is read, so a run-time offset moves the coordinates by the size of a
/// texel of the nearest level.
///
//===----------------------------------------------------------------------===//

#include "TextureOffsets.h"
#include "shaderopt/IR/MaxwellOps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

/// The level that the gradients of a `sample.lod` choose.
static Value *getGradientLevel(ShaderBuilder &B, ArrayRef<Value *> Operands,
                               unsigned NumAxes, Value *Size) {
  Value *Longest = B.getFloat(0);
  for (unsigned Operand : {SampleLodOp::DdxArg, SampleLodOp::DdyArg}) {
    Value *Square = B.getFloat(0);
    for (unsigned Axis = 0; Axis != NumAxes; ++Axis) {
      Value *Whole =
          B.CreateUIToFP(B.createComponent(Size, Axis), B.getFloatTy());
      Value *Step =
          B.CreateFMul(B.createComponent(Operands[Operand], Axis), Whole);
      Square = B.CreateFAdd(Square, B.CreateFMul(Step, Step));
    }
    Longest = B.createFMax(Longest, Square);
  }
  return B.CreateFMul(B.createMath(Intrinsic::log2, Longest), B.getFloat(0.5));
}

static Value *getLevel(ShaderBuilder &B, OpCode Code,
                       ArrayRef<Value *> Operands, unsigned NumAxes,
                       Type *Sizes) {
  auto Get = [&](unsigned Number) {
    Value *V = Operands[Number];
    return isa_and_present<ConstantTokenNone>(V) ? nullptr : V;
  };
  Value *Texture = Operands[0], *Level;
  if (Code == OpCode::Sample) {
    SmallVector<Value *, 3> Axes;
    for (unsigned Axis = 0; Axis != NumAxes; ++Axis)
      Axes.push_back(B.createComponent(Operands[SampleOp::CoordArg], Axis));
    Value *Bias = Get(SampleOp::BiasArg);
    Value *Levels = B.createTextureLod(Texture, Get(SampleOp::SamplerArg),
                                       B.createVector(Axes));
    // A bias counts before the clamp.
    Level = B.createComponent(Levels, Bias != nullptr);
    if (Bias)
      Level = B.CreateFAdd(Level, Bias);
  } else if (!(Level = Get(SampleLodOp::LodArg))) {
    Level =
        getGradientLevel(B, Operands, NumAxes,
                         B.createTextureSize(Sizes, Texture, B.getIndex(0)));
  } else if (match(Level, m_AnyZeroFP())) {
    return B.getIndex(0);
  }
  Level = B.createMath(Intrinsic::ceil, B.CreateFSub(Level, B.getFloat(0.5)));
  Level = B.createSaturatingCast(Level, B.getInt32Ty(), /*Signed=*/false);
  Value *Last = B.CreateSub(B.createTextureLevels(Texture), B.getIndex(1));
  return B.createMath(Intrinsic::umin, {Level, Last});
}

/// Makes the operands of a `sample` those of a `sample.lod` with the
/// derivatives of its coordinates, which offsets that differ between lanes must
/// not change.
static void takeGradients(ShaderBuilder &B, unsigned NumAxes,
                          SmallVectorImpl<Value *> &Operands) {
  Value *Bias = Operands[SampleOp::BiasArg];
  Value *Scale = isa<ConstantTokenNone>(Bias)
                     ? B.getFloat(1)
                     : B.createMath(Intrinsic::exp2, Bias);
  SmallVector<Value *, 3> Ddx, Ddy;
  for (unsigned Axis = 0; Axis != NumAxes; ++Axis) {
    Value *V = B.createComponent(Operands[SampleOp::CoordArg], Axis);
    Ddx.push_back(B.CreateFMul(B.createDerivX(V, Granularity::Any), Scale));
    Ddy.push_back(B.CreateFMul(B.createDerivY(V, Granularity::Any), Scale));
  }
  Operands[SampleLodOp::LodArg] = nullptr;
  Operands.insert(Operands.begin() + SampleLodOp::DdxArg,
                  {B.createVector(Ddx), B.createVector(Ddy)});
}

OpCode maxwell::applyOffsets(ShaderBuilder &B, OpCode Code, Value *Packed,
                             unsigned NumAxes, unsigned NumSizes,
                             SmallVectorImpl<Value *> &Operands) {
  KnownBits Bits = computeKnownBits(Packed, B.getModule().getDataLayout())
                       .trunc(NumAxes * TexelOffsetBits);
  SmallVector<Value *, 4> Parts;
  if (Bits.isConstant()) {
    for (unsigned Axis = 0; Axis != NumAxes; ++Axis)
      Parts.push_back(
          B.getInt(Bits.getConstant()
                       .extractBits(TexelOffsetBits, Axis * TexelOffsetBits)
                       .sext(32)));
    Operands[Code == OpCode::Sample ? unsigned(SampleOp::OffsetArg)
                                    : SampleLodOp::OffsetArg] =
        B.createVector(Parts);
    return Code;
  }

  Type *Sizes = withWidth(B.getInt32Ty(), NumSizes);
  Value *Level = getLevel(B, Code, Operands, NumAxes, Sizes);
  Value *Size = B.createTextureSize(Sizes, Operands[0], Level);
  if (Code == OpCode::Sample)
    takeGradients(B, NumAxes, Operands);
  Value *&Coord = Operands[SampleLodOp::CoordArg];
  for (unsigned Axis = 0; Axis != getWidth(Coord->getType()); ++Axis) {
    Parts.push_back(B.createComponent(Coord, Axis));
    if (Axis >= NumAxes)
      continue;
    Value *Texels = B.CreateSIToFP(
        B.createSBitExtract(Packed, B.getIndex(Axis * TexelOffsetBits),
                            B.getIndex(TexelOffsetBits)),
        B.getFloatTy());
    Value *Whole =
        B.CreateUIToFP(B.createComponent(Size, Axis), B.getFloatTy());
    Parts.back() = B.CreateFAdd(Parts.back(), B.CreateFDiv(Texels, Whole));
  }
  Coord = B.createVector(Parts);
  return OpCode::SampleLod;
}
