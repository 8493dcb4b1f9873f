//===- FlatShading.cpp - Flat shading -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Applies flat shading to the two colour varyings.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/FlatShading.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned NumColors = 2;

static void makeFlat(Varying &V) {
  V.Interpolation = Interpolation::Flat;
  V.Sampling = Sampling::Center;
}

static Expected<unsigned>
addCopy(StateBuilder &B, std::vector<Varying> &Varyings, unsigned Color) {
  const Varying &Original = Varyings[Color];
  Varying Copy;
  Copy.Semantic = "FLATCOLOR";
  Copy.SemanticIndex = Original.SemanticIndex;
  Copy.Type = Original.Type;
  Copy.Components = Original.Components;
  Copy.Stream = Original.Stream;
  makeFlat(Copy);
  const unsigned Location =
      B.getFixed(StateKey::FlatLocation) + Copy.SemanticIndex;
  return B.addVarying(Varyings, std::move(Copy), Location,
                      StateKey::FlatLocation);
}

static Error prepareOutput(StateBuilder &B, unsigned Color) {
  // OpenGL ES wants both stages to say how a varying is interpolated.
  if (B.isFixed(StateKey::FlatShading)) {
    makeFlat(B.IF.Outputs[Color]);
    return Error::success();
  }
  Expected<unsigned> Copy = addCopy(B, B.IF.Outputs, Color);
  if (!Copy)
    return Copy.takeError();
  return B.forEachEnd(
      StateKey::FlatShading,
      [&] { B.storeOutput({*Copy}, B.loadOutput({Color})); },
      B.IF.Outputs[Color].Stream);
}

static Error chooseInput(StateBuilder &B, unsigned Color) {
  if (B.IF.Inputs[Color].Interpolation == Interpolation::PerVertex)
    return Error::success();
  unsigned Flat = Color;
  if (B.isFixed(StateKey::FlatShading))
    makeFlat(B.IF.Inputs[Color]);
  else if (Error Err = addCopy(B, B.IF.Inputs, Color).moveInto(Flat))
    return Err;

  for (const InputRead &Read : B.findInputReads())
    if (Read.Varying == Color)
      B.replaceWhereOn(Read.Op, StateKey::FlatShading, [&] {
        return B.createInputLoad(Read.Op->getType(), Flat, B.getIndex(0),
                                 Read.Component);
      });
  return Error::success();
}

Error FlatShadingPass::apply(StateBuilder &B) {
  const bool IsPixel = B.IF.Stage == Stage::Pixel;
  if (!B.Options.mayBeOn(StateKey::FlatShading) ||
      !(IsPixel || B.makesVertices()))
    return Error::success();
  for (const unsigned Index : seq(NumColors)) {
    const unsigned Color =
        findSemantic(IsPixel ? B.IF.Inputs : B.IF.Outputs, "COLOR", Index);
    if (Color != Unassigned)
      if (Error Err = IsPixel ? chooseInput(B, Color) : prepareOutput(B, Color))
        return Err;
  }
  return Error::success();
}
