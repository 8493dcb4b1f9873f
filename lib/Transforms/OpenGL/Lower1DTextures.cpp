//===- Lower1DTextures.cpp - 1D as 2D -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns 1D textures and images into 2D ones, for OpenGL ES. Each coordinate,
/// gradient and offset gains a second axis, and each size query drops it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/Lower1DTextures.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool is1D(const Resource &R) {
  return R.hasTexels() && R.Dim == Dimension::D1;
}

/// The operands that have a component for each axis. The coordinate is first.
static SmallVector<unsigned, 4> getSpatialOperands(OpCode Code) {
  switch (Code) {
  case OpCode::Sample:
    return {SampleOp::CoordArg, SampleOp::OffsetArg};
  case OpCode::SampleLod:
    return {SampleLodOp::CoordArg, SampleLodOp::DdxArg, SampleLodOp::DdyArg,
            SampleLodOp::OffsetArg};
  case OpCode::TextureLod:
    return {TextureLodOp::CoordArg};
  case OpCode::TexelLoad:
    return {TexelLoadOp::CoordArg, TexelLoadOp::OffsetArg};
  case OpCode::TexelStore:
    return {TexelStoreOp::CoordArg};
  default:
    return {TexelAtomicOp::CoordArg};
  }
}

static Value *lowerAccess(ShaderBuilder &B, ShaderOp &Access) {
  SmallVector<Value *, 10> Operands(Access.args());
  for (const auto [Position, Index] :
       enumerate(getSpatialOperands(Access.getCode()))) {
    Value *&V = Operands[Index];
    if (isa<ConstantTokenNone>(V))
      continue;
    Type *Scalar = V->getType()->getScalarType();
    SmallVector<Value *, 3> Parts = {B.createComponent(V, 0),
                                     Position == 0 && Scalar->isFloatTy()
                                         ? B.getFloat(0.5)
                                         : Constant::getNullValue(Scalar)};
    if (V->getType()->isVectorTy())
      Parts.push_back(B.createComponent(V, 1));
    V = B.createVector(Parts);
  }
  CallInst *New = B.createOp(Access.getCode(), Access.getType(), Operands);
  New->copyMetadata(Access);
  return New;
}

static Value *lowerSize(ShaderBuilder &B, TextureSizeOp &Query) {
  const unsigned Width = getWidth(Query.getType());
  Value *Size = B.createTextureSize(withWidth(Query.getType(), Width + 1),
                                    Query.getTexture(), Query.getLod());
  return Width == 1 ? B.createComponent(Size, 0)
                    : B.CreateShuffleVector(Size, {0, 2});
}

PreservedAnalyses Lower1DTexturesPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || none_of(IF->Resources, is1D))
    return PreservedAnalyses::all();
  const auto Accesses1D = [&](CallInst &Call) {
    return is1D(
        IF->Resources[cast<HandleOp>(Call.getArgOperand(0))->getResource()]);
  };
  ShaderBuilder B(M);
  for (ShaderOp *Op :
       findOps(M,
               {OpCode::Sample, OpCode::SampleLod, OpCode::TextureLod,
                OpCode::TexelLoad, OpCode::TexelStore, OpCode::TexelAtomic,
                OpCode::TextureSize},
               Accesses1D)) {
    B.SetInsertPoint(Op);
    auto *Query = dyn_cast<TextureSizeOp>(Op);
    Op->replaceAllUsesWith(Query ? lowerSize(B, *Query) : lowerAccess(B, *Op));
    Op->eraseFromParent();
  }
  for (Resource &R : make_filter_range(IF->Resources, is1D))
    R.Dim = Dimension::D2;
  return PreservedAnalyses::none();
}
