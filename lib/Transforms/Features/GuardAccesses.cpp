//===- GuardAccesses.cpp - Checks bounds in code --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds bounds checks to buffer and image accesses, on devices without robust
/// access. Each access moves under a branch.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Features/GuardAccesses.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Predication.h"
#include "shaderopt/IR/Remarks.h"
#include "shaderopt/IR/ShaderBuilder.h"

using namespace llvm;
using namespace shaderopt;

static void explainGuard(const Instruction &Access) {
  remark(RemarkKind::Missed, "shader-guard-accesses", "AccessGuarded", Access,
         "added a bounds check, since the device lacks robust access");
}

static void guardBuffer(BufferAccessOp &Access) {
  explainGuard(Access);
  ShaderBuilder B(&Access);
  const auto [Index, Stride, Offset] = Access.getAddress();
  Value *End = B.getInt32(SaturatingAdd<uint32_t>(
      Offset, getWidth(Access.getAccessedType()) *
                  Access.getAccessedType()->getScalarSizeInBits() / CHAR_BIT));
  Value *Size = B.createBufferSize(Access.getBuffer());
  Value *Fits = B.CreateICmpUGE(Size, End);
  // The product of index and stride could wrap around.
  if (Stride)
    Fits = B.CreateAnd(
        Fits, B.CreateICmpULE(Index, B.CreateUDiv(B.CreateSub(Size, End),
                                                  B.getInt32(Stride))));
  runOnlyIf(Fits, Access);
}

/// The components of a raw access are checked one by one.
static void guardComponents(BufferAccessOp &Access) {
  ShaderBuilder B(&Access);
  const auto [Index, Stride, Offset] = Access.getAddress();
  Type *Scalar = Access.getAccessedType()->getScalarType();
  SmallVector<Value *, 4> Parts;
  for (const unsigned I : seq(getWidth(Access.getAccessedType()))) {
    const unsigned At = Offset + I * Scalar->getScalarSizeInBits() / CHAR_BIT;
    Parts.push_back(
        isa<BufferLoadOp>(Access)
            ? B.createBufferLoad(Scalar, Access.getBuffer(), Index, Stride, At)
            : B.createBufferStore(
                  Access.getBuffer(), Index, Stride, At,
                  B.createComponent(
                      Access.getArgOperand(BufferAccessOp::ValueArg), I)));
  }
  if (isa<BufferLoadOp>(Access))
    Access.replaceAllUsesWith(B.createVector(Parts));
  Access.eraseFromParent();
  for (Value *Part : reverse(Parts))
    guardBuffer(*cast<BufferAccessOp>(Part));
}

static void guardTexel(ShaderOp &Access, const Resource &R) {
  explainGuard(Access);
  ShaderBuilder B(&Access);
  Value *Image = Access.getArgOperand(0), *Coord = Access.getArgOperand(1);
  Value *Lod = nullptr, *Sample = nullptr, *Offset = nullptr;
  if (const auto *Load = dyn_cast<TexelLoadOp>(&Access))
    std::tie(Lod, Sample, Offset) =
        std::tuple(Load->getLod(), Load->getSample(), Load->getOffset());
  else
    Sample = isa<TexelStoreOp>(Access)
                 ? cast<TexelStoreOp>(Access).getSample()
                 : cast<TexelAtomicOp>(Access).getSample();

  // If the host has not set the uniform with the sample count, that is 0 and
  // every sample passes.
  Value *Fits =
      Sample
          ? B.CreateICmpULE(Sample, B.CreateSub(B.createTextureSamples(Image),
                                                B.getIndex(1)))
          : B.getTrue();
  if (Lod && Lod != B.getIndex(0)) {
    Fits = B.CreateICmpULT(Lod, B.createTextureLevels(Image));
    Lod = B.CreateSelect(Fits, Lod, B.getIndex(0));
  }
  Value *Size = B.createTextureSize(Coord->getType(), Image, Lod);
  for (const unsigned Axis : seq(getWidth(Coord->getType()))) {
    Value *At = B.createComponent(Coord, Axis);
    if (Offset && Axis < R.getNumAxes())
      At = B.CreateAdd(At, B.createComponent(Offset, Axis));
    Fits =
        B.CreateAnd(B.CreateICmpULT(At, B.createComponent(Size, Axis)), Fits);
  }
  runOnlyIf(Fits, Access);
}

PreservedAnalyses GuardAccessesPass::run(Module &M, ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF || !IF->Promises.RobustAccess)
    return PreservedAnalyses::all();
  const auto Accesses =
      findOps(M, {OpCode::BufferLoad, OpCode::BufferStore, OpCode::BufferAtomic,
                  OpCode::TexelLoad, OpCode::TexelStore, OpCode::TexelAtomic});
  for (ShaderOp *Access : reverse(Accesses)) {
    // A device address has no bounds.
    const auto *Handle = dyn_cast<HandleOp>(Access->getArgOperand(0));
    if (!Handle)
      continue;
    const Resource &R = IF->Resources[Handle->getResource()];
    const bool IsBuffer = R.isBuffer() || R.Dim == Dimension::Buffer;
    if (IsBuffer
            ? Env.has(Feature::RobustBuffers) && Env.has(Feature::SafeBuffers)
            : Env.has(Feature::RobustImages))
      continue;
    if (R.hasTexels() && R.Dim != Dimension::Cube &&
        R.Dim != Dimension::Subpass)
      guardTexel(*Access, R);
    if (R.Descriptor != Descriptor::StorageBuffer || R.IsCounter)
      continue;
    auto &Op = cast<BufferAccessOp>(*Access);
    if (!R.Stride && Op.getAccessed()->getType()->isVectorTy())
      guardComponents(Op);
    else
      guardBuffer(Op);
  }
  return PreservedAnalyses::none();
}
