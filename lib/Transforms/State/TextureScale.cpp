//===- TextureScale.cpp - Uses scaled textures ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scales the texel coordinates and size queries of upscaled textures.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/TextureScale.h"
#include "StateBuilder.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned NumAxes = 2;

static void scaleSize(StateBuilder &B, ShaderOp &Query, StateId Id) {
  B.editResult(Query, [&] {
    Value *Scale = B.read(Id);
    return B.editComponents(&Query, NumAxes, [&](Value *Size, unsigned) {
      Value *Own = B.CreateFDiv(B.CreateUIToFP(Size, B.getFloatTy()), Scale);
      Own = B.CreateFPToUI(B.CreateFAdd(Own, B.getFloat(0.5)), Size->getType());
      // A level has at least one texel, and a null descriptor has none.
      return B.createMath(
          Intrinsic::umax,
          {Own, B.createMath(Intrinsic::umin, {Size, B.getIndex(1)})});
    });
  });
}

static void scaleCoordinates(StateBuilder &B, ShaderOp &Access, StateId Id) {
  auto *Load = dyn_cast<TexelLoadOp>(&Access);
  Value *Offset = Load ? Load->getOffset() : nullptr;
  Value *Scale = B.read(Id);
  // The three accesses have their first operands in common.
  SmallVector<Value *, 8> Operands(Access.args());
  Value *&Coord = Operands[TexelLoadOp::CoordArg];
  Coord = B.editComponents(Coord, NumAxes, [&](Value *V, unsigned Axis) {
    if (Offset)
      V = B.CreateAdd(V, B.createComponent(Offset, Axis));
    Value *Scaled = B.CreateFMul(B.CreateSIToFP(V, B.getFloatTy()), Scale);
    return B.createSaturatingCast(B.createMath(Intrinsic::floor, Scaled),
                                  V->getType(), /*Signed=*/true);
  });
  if (Offset)
    Operands[TexelLoadOp::OffsetArg] = nullptr;
  Access.replaceAllUsesWith(
      B.createOp(Access.getCode(), Access.getType(), Operands));
  Access.eraseFromParent();
}

Error TextureScalePass::apply(StateBuilder &B) {
  return B.forEachAccess(StateOwner::Texture, StateKey::TextureScale,
                         {OpCode::TexelLoad, OpCode::TexelStore,
                          OpCode::TexelAtomic, OpCode::TextureSize},
                         [&](ShaderOp &Access, const Resource &R, StateId Id) {
                           if (R.Dim != Dimension::D2 || !B.mayScale(Id))
                             return Error::success();
                           if (isa<TextureSizeOp>(Access))
                             scaleSize(B, Access, Id);
                           else
                             scaleCoordinates(B, Access, Id);
                           return Error::success();
                         });
}
