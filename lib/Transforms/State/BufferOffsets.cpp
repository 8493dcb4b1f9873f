//===- BufferOffsets.cpp - Starts buffers anywhere ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds an offset from the pipeline state to each storage buffer access. Each
/// index is rescaled to count the access's components, so that the offset can
/// be added to it.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/BufferOffsets.h"
#include "StateBuilder.h"
#include "shaderopt/IR/SourceLines.h"

using namespace llvm;
using namespace shaderopt;

static Error moveAccess(StateBuilder &B, ShaderOp &Op, const Resource &R,
                        StateId Id) {
  // The three accesses have their first operands in common.
  auto &Access = static_cast<BufferLoadOp &>(Op);
  const auto *Store = dyn_cast<BufferStoreOp>(&Op);
  Type *T = Store ? Store->getValue()->getType() : withoutStatus(Op.getType());
  const unsigned Bytes =
      (T->isArrayTy() ? T->getArrayElementType() : T)->getScalarSizeInBits() /
      8;
  if (B.isFixed(Id) && B.getFixed(Id) % Bytes)
    return atSourceOf(
        Op, makeError(wrongUsage("the offset of {0} must be a multiple of {1}"),
                      R.getSlot(), Bytes));
  Value *Index =
      B.CreateMul(Access.getIndex(), B.getIndex(Access.getStride() / Bytes));
  Index = B.CreateAdd(Index, B.CreateLShr(B.read(Id), Log2_32(Bytes)));
  Op.setArgOperand(BufferLoadOp::IndexArg, Index);
  Op.setArgOperand(BufferLoadOp::StrideArg, B.getIndex(Bytes));
  return Error::success();
}

Error BufferOffsetsPass::apply(StateBuilder &B) {
  return B.forEachAccess(
      StateOwner::Buffer, StateKey::BufferOffset,
      {OpCode::BufferLoad, OpCode::BufferStore, OpCode::BufferAtomic,
       OpCode::BufferSize},
      [&](ShaderOp &Access, Resource &R, StateId Id) -> Error {
        if (!B.Options.mayBeOn(Id))
          return Error::success();
        if (R.IsArray)
          return atSourceOf(
              Access,
              makeError(
                  unsupported("{0} is an array of buffers, and buffer-offset "
                              "applies only to single ones"),
                  R.getSlot()));
        R.Layout = Unassigned;
        R.ExactLayout = false;
        R.Size = R.DeclaredSize = 0;
        if (!isa<BufferSizeOp>(Access))
          return moveAccess(B, Access, R, Id);
        B.editResult(Access, [&] {
          Value *Offset = B.read(Id);
          return B.CreateSub(B.createMath(Intrinsic::umax, {&Access, Offset}),
                             Offset);
        });
        return Error::success();
      });
}
