//===- NormalizeCoordinates.cpp - Samples by texels -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Emulates unnormalized texture coordinates by dividing them by the texture's
/// size. Vulkan's own unnormalized samplers allow too few operations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/NormalizeCoordinates.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static void normalize(StateBuilder &B, ShaderOp &Access, const Resource &R,
                      StateId Id) {
  const unsigned NumAxes = R.getNumAxes();
  Value *Size =
      B.createTextureSize(withWidth(B.getInt32Ty(), NumAxes + R.Layered),
                          Access.getArgOperand(0), B.getIndex(0));
  Value *IsOn = B.readIsOn(Id);
  // The accesses have their first operands in common.
  SmallVector<unsigned, 3> Divided = {SampleOp::CoordArg};
  if (auto *Sample = dyn_cast<SampleLodOp>(&Access); Sample && Sample->getDdx())
    Divided.append({SampleLodOp::DdxArg, SampleLodOp::DdyArg});
  for (const unsigned Operand : Divided)
    Access.setArgOperand(
        Operand, B.editComponents(
                     Access.getArgOperand(Operand), NumAxes,
                     [&](Value *V, unsigned Axis) {
                       Value *Texels = B.CreateUIToFP(
                           B.createComponent(Size, Axis), V->getType());
                       return B.CreateSelect(IsOn, B.CreateFDiv(V, Texels), V);
                     }));
}

Error NormalizeCoordinatesPass::apply(StateBuilder &B) {
  return B.forEachAccess(
      StateOwner::Texture, StateKey::TextureUnnormalized,
      {OpCode::Sample, OpCode::SampleLod, OpCode::Gather, OpCode::TextureLod},
      [&](ShaderOp &Access, const Resource &R, StateId Id) {
        if (R.Dim != Dimension::Cube && B.Options.mayBeOn(Id))
          normalize(B, Access, R, Id);
        return Error::success();
      });
}
