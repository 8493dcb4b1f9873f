//===- ExpandSampling.cpp - Lacking samples -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands the gathers and depth comparisons for which the target's GLSL has no
/// function.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/ExpandSampling.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;

namespace {

/// Each of the public methods gives null if the operation can stay.
class SamplingExpander {
public:
  SamplingExpander(ShaderOp &Op, const Resource &Texture,
                   const Environment &Env)
      : B(&Op), Op(Op), Texture(Texture), Env(Env) {}

  Value *expand(GatherOp &Gather);
  Value *expand(SampleOp &Sample);
  Value *expand(SampleLodOp &Sample);

private:
  Value *splat(Value *Scalar) { return B.createVector({Scalar, Scalar}); }
  Value *getXY(Value *V) {
    return Texture.Layered ? B.CreateShuffleVector(V, {0, 1}) : V;
  }
  Value *toFloats(Value *V) {
    return B.CreateSIToFP(V, withWidth(B.getFloatTy(), 2));
  }
  /// \p XY, with the operation's own layer.
  Value *withLayer(Value *XY);
  /// The width and height of level 0, as floats.
  Value *getSize();
  /// The operation's sample, at a level or with derivatives.
  template <typename OpT>
  Value *sample(const OpT &Like, Type *Result, Value *Coord, Value *Lod,
                Value *Ddx, Value *Ddy, Value *Offset) {
    return B.createOp(OpCode::SampleLod, Result,
                      {Like.getTexture(), Like.getSampler(), Coord,
                       Like.getCompare(), Lod, Ddx, Ddy, Offset,
                       /*MinLod=*/nullptr});
  }
  Value *gatherAt(GatherOp &Gather, Value *Offset);
  Value *sampleCorners(GatherOp &Gather);

  ShaderBuilder B;
  ShaderOp &Op;
  const Resource &Texture;
  const Environment &Env;
};

} // namespace

Value *SamplingExpander::withLayer(Value *XY) {
  if (!Texture.Layered)
    return XY;
  return B.createVector(
      {B.createComponent(XY, 0), B.createComponent(XY, 1),
       B.createComponent(Op.getArgOperand(SampleOp::CoordArg), 2)});
}

Value *SamplingExpander::getSize() {
  return toFloats(getXY(B.createTextureSize(
      withWidth(B.getInt32Ty(), 2 + Texture.Layered),
      Op.getArgOperand(SampleOp::TextureArg), B.getIndex(0))));
}

/// The offset for the texel \p Index of a gather, or null.
static Value *getOffset(const GatherOp &Gather, unsigned Index) {
  auto *Offsets = cast_or_null<Constant>(Gather.getOffsets());
  return Offsets ? Offsets->getAggregateElement(Index) : Gather.getOffset();
}

/// Whether every device that has gathers takes \p Offset.
static bool isPlainOffset(const Value *Offset) {
  constexpr unsigned OffsetBits = 4;
  const auto *Known = dyn_cast<Constant>(Offset);
  return Known && all_of(seq(2U), [&](unsigned Axis) {
           const auto *N =
               dyn_cast<ConstantInt>(Known->getAggregateElement(Axis));
           return N && N->getValue().isSignedIntN(OffsetBits);
         });
}

Value *SamplingExpander::gatherAt(GatherOp &Gather, Value *Offset) {
  SmallVector<Value *, 7> Operands(Gather.args());
  const bool IsPlain = isPlainOffset(Offset);
  Operands[GatherOp::OffsetArg] = IsPlain ? Offset : nullptr;
  Operands[GatherOp::OffsetsArg] = nullptr;
  if (!IsPlain) {
    Value *Distance = toFloats(Offset);
    Distance = B.CreateFDiv(Distance, getSize());
    Operands[GatherOp::CoordArg] =
        withLayer(B.CreateFAdd(getXY(Gather.getCoord()), Distance));
  }
  return B.createOp(OpCode::Gather, Gather.getType(), Operands);
}

/// A sample at a texel's centre gives that texel under any filter, and obeys
/// the sampler's address modes as a gather does.
Value *SamplingExpander::sampleCorners(GatherOp &Gather) {
  static constexpr float Centres[4][2] = {
      {0.5, 1.5}, {1.5, 1.5}, {1.5, 0.5}, {0.5, 0.5}};
  Value *Size = getSize();
  Value *Scaled = B.CreateFMul(getXY(Gather.getCoord()), Size);
  Value *Corner = B.createMath(Intrinsic::floor,
                               B.CreateFSub(Scaled, splat(B.getFloat(0.5))));
  const bool Compares = Gather.getCompare();
  SmallVector<Value *, 4> Texels;
  for (const unsigned I : seq(4U)) {
    // With four offsets, each texel is the first corner of its own square.
    const auto [X, Y] = Centres[Gather.getOffsets() ? 3 : I];
    Value *Step = B.createVector({B.getFloat(X), B.getFloat(Y)});
    if (Value *Offset = getOffset(Gather, I))
      Step = B.CreateFAdd(toFloats(Offset), Step);
    Value *Coord = withLayer(B.CreateFDiv(B.CreateFAdd(Corner, Step), Size));
    Value *Zero = splat(B.getFloat(0));
    Value *Texel =
        Compares && Texture.Layered
            ? sample(Gather, B.getFloatTy(), Coord, nullptr, Zero, Zero,
                     nullptr)
            : sample(Gather, Compares ? B.getFloatTy() : Gather.getType(),
                     Coord, B.getFloat(0), nullptr, nullptr, nullptr);
    Texels.push_back(
        B.createComponent(Texel, Compares ? 0 : Gather.getComponent()));
  }
  return B.createVector(Texels);
}

Value *SamplingExpander::expand(GatherOp &Gather) {
  if (Texture.Dim != Dimension::D2 || Gather.getType()->isStructTy())
    return nullptr;
  if (!Env.has(Feature::Gather))
    return sampleCorners(Gather);
  if (Env.has(Feature::GatherOffsets))
    return nullptr;
  if (Value *Offset = Gather.getOffset())
    return isPlainOffset(Offset) ? nullptr : gatherAt(Gather, Offset);
  if (!Gather.getOffsets())
    return nullptr;
  SmallVector<Value *, 4> Texels;
  for (const unsigned I : seq(4U))
    Texels.push_back(
        B.createComponent(gatherAt(Gather, getOffset(Gather, I)), 3));
  return B.createVector(Texels);
}

Value *SamplingExpander::expand(SampleOp &Sample) {
  Value *Bias = Sample.getBias();
  if (!Sample.getCompare() || Texture.Dim != Dimension::D2 ||
      !Texture.Layered || Sample.getMinLod() ||
      !((Bias && !Env.has(Feature::ShadowLod)) ||
        (Sample.getOffset() && !Env.has(Native::ShadowArrayOffsets))))
    return nullptr;
  Value *XY = getXY(Sample.getCoord());
  Value *Ddx = B.createDerivX(XY, Granularity::Any);
  Value *Ddy = B.createDerivY(XY, Granularity::Any);
  if (Bias) {
    Value *Scale = splat(B.createMath(Intrinsic::exp2, Bias));
    Ddx = B.CreateFMul(Ddx, Scale);
    Ddy = B.CreateFMul(Ddy, Scale);
  }
  return sample(Sample, Sample.getType(), Sample.getCoord(), nullptr, Ddx, Ddy,
                Sample.getOffset());
}

Value *SamplingExpander::expand(SampleLodOp &Sample) {
  Value *Lod = Sample.getLod();
  if (!Sample.getCompare() || !Lod ||
      getWidth(Sample.getCoord()->getType()) != 3)
    return nullptr;
  Value *Ddx =
      Constant::getNullValue(withWidth(B.getFloatTy(), Texture.getNumAxes()));
  Value *Ddy = Ddx;
  // Cascaded shadow maps only ask for level 0, which then needs no extension.
  if (!PatternMatch::match(Lod, PatternMatch::m_AnyZeroFP())) {
    if (Texture.Dim != Dimension::D2 || Env.has(Feature::ShadowLod))
      return nullptr;
    Value *Texels = splat(B.createMath(Intrinsic::exp2, Lod));
    Value *Steps = B.CreateFDiv(Texels, getSize());
    Ddx = B.CreateShuffleVector(Steps, Ddx, {0, 2});
    Ddy = B.CreateShuffleVector(Steps, Ddy, {2, 1});
  }
  return sample(Sample, Sample.getType(), Sample.getCoord(), nullptr, Ddx, Ddy,
                Sample.getOffset());
}

PreservedAnalyses ExpandSamplingPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF || Env.has(Native::ShadowLod))
    return PreservedAnalyses::all();
  const auto MayBeLacking = [](CallInst &Call) {
    return isa<GatherOp>(Call) ||
           !isa<ConstantTokenNone>(Call.getArgOperand(SampleOp::CompareArg));
  };
  for (ShaderOp *Op :
       findOps(M, {OpCode::Gather, OpCode::Sample, OpCode::SampleLod},
               MayBeLacking)) {
    const auto *Handle =
        cast<HandleOp>(Op->getArgOperand(SampleOp::TextureArg));
    SamplingExpander Expander(*Op, IF->Resources[Handle->getResource()], Env);
    Value *New = isa<GatherOp>(Op)   ? Expander.expand(*cast<GatherOp>(Op))
                 : isa<SampleOp>(Op) ? Expander.expand(*cast<SampleOp>(Op))
                                     : Expander.expand(*cast<SampleLodOp>(Op));
    if (New) {
      Op->replaceAllUsesWith(New);
      Op->eraseFromParent();
    }
  }
  return PreservedAnalyses::none();
}
