//===- Fog.cpp - Fog ------------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds Direct3D 9's vertex and table fog to the end of a pixel shader.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/Fog.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned Z = 2, W = 3;

static Expected<unsigned> addFogVarying(StateBuilder &B,
                                        std::vector<Varying> &Varyings) {
  Varying Fog;
  Fog.Semantic = FogSemantic;
  return B.addVarying(Varyings, std::move(Fog),
                      B.getFixed(StateKey::FogLocation), StateKey::FogLocation);
}

/// The alpha of COLOR1, or 1 if the shader has none.
static Value *createSpecularAlpha(StateBuilder &B) {
  const unsigned Specular = findSemantic(B.IF.Outputs, "COLOR", 1);
  if (Specular == Unassigned || B.IF.Outputs[Specular].Components <= W ||
      B.IF.Outputs[Specular].Stream || !isFloat(B.IF.Outputs[Specular].Type))
    return B.getFloat(1);
  return B.CreateFPCast(B.createComponent(B.loadOutput({Specular}), W),
                        B.getFloatTy());
}

static Error provideFogOutput(StateBuilder &B) {
  const auto Source = FogSource(B.getFixed(StateKey::FogSource));
  const unsigned Position = B.IF.findOutput(Builtin::Position);
  const bool FromPosition = Source >= FogSource::Z && Position != Unassigned;
  unsigned Fog = findSemantic(B.IF.Outputs, FogSemantic, 0);
  if (Fog != Unassigned && !FromPosition)
    return Error::success();
  if (Fog != Unassigned && B.IF.Outputs[Fog].Type != ScalarType::F32)
    return makeError("fog needs FOG0 to be a 32-bit float");
  if (Fog == Unassigned)
    if (Error Err = addFogVarying(B, B.IF.Outputs).moveInto(Fog))
      return Err;
  return B.forEachEnd(StateKey::Fog, [&] {
    Value *Factor = FromPosition
                        ? B.createComponent(B.loadOutput({Position}),
                                            Source == FogSource::Z ? Z : W)
                    : Source == FogSource::Fog ? B.getFloat(0)
                                               : createSpecularAlpha(B);
    B.storeOutput({Fog}, B.createVector(SmallVector<Value *, 4>(
                             B.IF.Outputs[Fog].Components, Factor)));
  });
}

static Value *loadFog(StateBuilder &B, unsigned Input) {
  return B.CreateFPCast(B.createInputLoad(B.getType(B.IF.Inputs[Input].Type),
                                          Input, B.getIndex(0), 0),
                        B.getFloatTy());
}

static Value *createDepth(StateBuilder &B) {
  auto Coord = [&](unsigned Component) {
    return B.createBuiltinLoad(B.IF, Builtin::FragCoord, Component);
  };
  if (!B.Options.mayBeOn(StateKey::FogDepth))
    return Coord(Z);
  Value *EyeDepth = B.CreateFDiv(B.getFloat(1), Coord(W));
  if (B.isFixed(StateKey::FogDepth))
    return EyeDepth;
  Value *UsesW = B.readIsOn(StateKey::FogDepth);
  return B.CreateSelect(UsesW, EyeDepth, Coord(Z));
}

/// Fog that starts where it ends is a step from none to all.
static Value *createLinearFactor(StateBuilder &B, Value *Depth) {
  Value *End = B.read(StateKey::FogEnd);
  Value *Range = B.CreateFSub(End, B.read(StateKey::FogStart));
  Value *IsStep = B.CreateFCmpOEQ(Range, B.getFloat(0));
  const auto Step = [&] {
    return B.CreateUIToFP(B.CreateFCmpOLT(Depth, End), B.getFloatTy());
  };
  if (IsStep == B.getTrue())
    return Step();
  Value *Slope = B.CreateFDiv(B.CreateFSub(End, Depth), Range);
  return IsStep == B.getFalse() ? Slope : B.CreateSelect(IsStep, Step(), Slope);
}

/// How much of the pixel's own colour is left, before clamping.
static Value *createFactor(StateBuilder &B, FogMode Mode, unsigned Input) {
  if (Mode == FogMode::Vertex)
    return loadFog(B, Input);
  Value *Depth = B.Options.mayBeOn(StateKey::FogSource) ? loadFog(B, Input)
                                                        : createDepth(B);
  // A scale stands for both the range and the density.
  const bool IsScaled = B.Options.isSet(StateKey::FogScale);
  if (Mode == FogMode::Linear && IsScaled)
    return B.CreateFMul(B.CreateFSub(B.read(StateKey::FogEnd), Depth),
                        B.read(StateKey::FogScale));
  if (Mode == FogMode::Linear)
    return createLinearFactor(B, Depth);
  Value *Thickness = B.CreateFMul(
      Depth, B.read(IsScaled ? StateKey::FogScale : StateKey::FogDensity));
  if (Mode == FogMode::Exp2)
    Thickness = B.CreateFMul(Thickness, Thickness);
  return B.createMath(IsScaled ? Intrinsic::exp2 : Intrinsic::exp,
                      B.CreateFNeg(Thickness));
}

static void blend(StateBuilder &B, OutputRow Target, unsigned Input) {
  Value *Mode = B.read(StateKey::Fog);
  Value *Factor = B.getFloat(1);
  for (const FogMode Case :
       {FogMode::Exp, FogMode::Exp2, FogMode::Linear, FogMode::Vertex}) {
    if (!B.mayBe(StateKey::Fog, Case))
      continue;
    Value *Candidate = createFactor(B, Case, Input);
    Factor = B.CreateSelect(B.is(Mode, Case), Candidate, Factor);
  }
  Factor = B.createSaturate(Factor);

  Value *Color = B.loadOutput(Target);
  const unsigned Width = getWidth(Color->getType());
  const unsigned Fogged = std::min(Width, W);
  Type *T = withWidth(Color->getType(), Fogged);
  Value *Fog =
      B.CreateFPCast(B.createPrefix(B.read(StateKey::FogColor), Fogged), T);
  Value *Amount = B.CreateFPCast(
      B.createVector(SmallVector<Value *, W>(Fogged, Factor)), T);
  Value *Mixed = B.createMix(Fog, B.createPrefix(Color, Fogged), Amount);
  if (Width > Fogged) {
    Value *Alpha = B.createComponent(Color, W);
    Mixed = B.CreateInsertElement(B.CreateShuffleVector(Mixed, {0, 1, 2, 2}),
                                  Alpha, B.getIndex(W));
  }
  B.storeOutput(Target, B.CreateSelect(B.is(Mode, FogMode::Off), Color, Mixed));
}

Error FogPass::apply(StateBuilder &B) {
  const bool UsesVarying = B.mayBe(StateKey::Fog, FogMode::Vertex) ||
                           B.Options.mayBeOn(StateKey::FogSource);
  if (B.makesVertices() && UsesVarying)
    return provideFogOutput(B);
  const std::optional<OutputRow> Target = B.findFirstColor();
  if (!Target || !B.Options.mayBeOn(StateKey::Fog))
    return Error::success();

  unsigned Input = findSemantic(B.IF.Inputs, FogSemantic, 0);
  if (UsesVarying && Input == Unassigned)
    if (Error Err = addFogVarying(B, B.IF.Inputs).moveInto(Input))
      return Err;
  if (UsesVarying && (!isFloat(B.IF.Inputs[Input].Type) ||
                      B.IF.getInputVertexCount(B.IF.Inputs[Input])))
    return makeError("vertex fog needs FOG0 to be an interpolated float");
  return B.forEachEnd(StateKey::Fog, [&] { blend(B, *Target, Input); });
}
