//===- Waves.cpp - Subgroup operations ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the non-uniform group instructions, and their forerunners from
/// SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using spv::Op;

static constexpr unsigned QuadLanes = 4;

/// The instructions whose operands after the scope are the operation's.
static constexpr std::pair<Op, OpCode> Scoped[] = {
    {Op::OpGroupNonUniformElect, OpCode::WaveElect},
    {Op::OpGroupNonUniformAll, OpCode::WaveAll},
    {Op::OpGroupNonUniformAny, OpCode::WaveAny},
    {Op::OpGroupNonUniformAllEqual, OpCode::WaveAllEqual},
    {Op::OpGroupNonUniformBallot, OpCode::WaveBallot},
    {Op::OpGroupNonUniformInverseBallot, OpCode::WaveInverseBallot},
    {Op::OpGroupNonUniformBallotBitExtract, OpCode::WaveBallotBit},
    {Op::OpGroupNonUniformBallotFindLSB, OpCode::WaveBallotFirst},
    {Op::OpGroupNonUniformBallotFindMSB, OpCode::WaveBallotLast},
    {Op::OpGroupNonUniformBroadcastFirst, OpCode::WaveReadFirst},
    {Op::OpGroupNonUniformBroadcast, OpCode::WaveShuffle},
    {Op::OpGroupNonUniformShuffle, OpCode::WaveShuffle},
    {Op::OpGroupNonUniformShuffleXor, OpCode::WaveShuffleXor},
    {Op::OpGroupNonUniformShuffleUp, OpCode::WaveShuffleUp},
    {Op::OpGroupNonUniformShuffleDown, OpCode::WaveShuffleDown},
    {Op::OpGroupNonUniformQuadSwap, OpCode::QuadSwap},
};

static constexpr std::pair<Op, OpCode> Unscoped[] = {
    {Op::OpSubgroupAllKHR, OpCode::WaveAll},
    {Op::OpSubgroupAnyKHR, OpCode::WaveAny},
    {Op::OpSubgroupAllEqualKHR, OpCode::WaveAllEqual},
    {Op::OpSubgroupBallotKHR, OpCode::WaveBallot},
    {Op::OpSubgroupFirstInvocationKHR, OpCode::WaveReadFirst},
    {Op::OpSubgroupReadInvocationKHR, OpCode::WaveShuffle},
};

static constexpr std::pair<Op, Reduction> Reductions[] = {
    {Op::OpGroupNonUniformIAdd, Reduction::Add},
    {Op::OpGroupNonUniformFAdd, Reduction::FAdd},
    {Op::OpGroupNonUniformIMul, Reduction::Mul},
    {Op::OpGroupNonUniformFMul, Reduction::FMul},
    {Op::OpGroupNonUniformSMin, Reduction::SMin},
    {Op::OpGroupNonUniformUMin, Reduction::UMin},
    {Op::OpGroupNonUniformFMin, Reduction::FMin},
    {Op::OpGroupNonUniformSMax, Reduction::SMax},
    {Op::OpGroupNonUniformUMax, Reduction::UMax},
    {Op::OpGroupNonUniformFMax, Reduction::FMax},
    {Op::OpGroupNonUniformBitwiseAnd, Reduction::And},
    {Op::OpGroupNonUniformBitwiseOr, Reduction::Or},
    {Op::OpGroupNonUniformBitwiseXor, Reduction::Xor},
    {Op::OpGroupNonUniformLogicalAnd, Reduction::And},
    {Op::OpGroupNonUniformLogicalOr, Reduction::Or},
    {Op::OpGroupNonUniformLogicalXor, Reduction::Xor},
};

static Value *getScan(Context &C) {
  switch (spv::GroupOperation(C.word(1))) {
  case spv::GroupOperation::InclusiveScan:
    return C.immediate(Scan::Inclusive);
  case spv::GroupOperation::ExclusiveScan:
    return C.immediate(Scan::Exclusive);
  case spv::GroupOperation::Reduce:
  case spv::GroupOperation::ClusteredReduce:
    break;
  default:
    C.refuse(OperandKind::GroupOperation, C.word(1));
    break;
  }
  return C.immediate(Scan::Reduce);
}

static void lowerReduction(Context &C, Reduction Kind) {
  constexpr unsigned ClusterOperand = 3;
  const uint32_t Cluster =
      C.words().size() > ClusterOperand ? C.constant(ClusterOperand) : 0;
  C.define(C.createOp(
      OpCode::WaveReduce, C.resultLeaf(),
      {C.value(2), C.immediate(Kind), getScan(C), C.B.getIndex(Cluster)}));
}

static void lowerQuadBroadcast(Context &C) {
  Value *V = C.value(1);
  Value *Lane = C.index(2);
  if (isa<ConstantInt>(Lane))
    return C.define(C.createOp(OpCode::QuadRead, V->getType(), {V, Lane}));
  // The lane is the same in the whole quad, so each of them can be tried.
  Value *Chosen = nullptr;
  for (unsigned I = 0; I != QuadLanes && !C.failed(); ++I) {
    Value *Index = C.B.getIndex(I);
    Value *Read = C.createOp(OpCode::QuadRead, V->getType(), {V, Index});
    Chosen = Chosen
                 ? C.B.CreateSelect(C.B.CreateICmpEQ(Lane, Index), Read, Chosen)
                 : Read;
  }
  if (Chosen)
    C.define(Chosen);
}

static void lowerRotation(Context &C) {
  constexpr unsigned ClusterOperand = 3;
  ShaderBuilder &B = C.B;
  Value *V = C.value(1);
  Value *Delta = C.index(2, /*IsSigned=*/false);
  Value *Size = C.words().size() > ClusterOperand
                    ? B.getIndex(C.constant(ClusterOperand))
                    : B.createBuiltinLoad(C.IF, Builtin::SubgroupSize);
  Value *Own = B.createBuiltinLoad(C.IF, Builtin::SubgroupInvocationId);
  // The size is a power of two, so only the bits below it change.
  Value *Changed = B.CreateXor(Own, B.CreateAdd(Own, Delta));
  Changed = B.CreateAnd(Changed, B.CreateSub(Size, B.getIndex(1)));
  C.define(C.createOp(OpCode::WaveShuffle, V->getType(),
                      {V, B.CreateXor(Own, Changed)}));
}

static bool lowerScoped(Context &C) {
  if (const std::optional<OpCode> Code = lookUp(Scoped, C.opcode()))
    C.forward(*Code, 1);
  else if (const std::optional<Reduction> Kind = lookUp(Reductions, C.opcode()))
    lowerReduction(C, *Kind);
  else if (C.opcode() == Op::OpGroupNonUniformQuadBroadcast)
    lowerQuadBroadcast(C);
  else if (C.opcode() == Op::OpGroupNonUniformRotateKHR)
    lowerRotation(C);
  else if (C.opcode() == Op::OpGroupNonUniformBallotBitCount)
    C.define(C.createOp(OpCode::WaveBallotCount, C.resultLeaf(),
                        {C.value(2), getScan(C)}));
  else
    return false;
  if (spv::Scope(C.constant(0)) != spv::Scope::Subgroup)
    C.fail("the scope must be Subgroup");
  return true;
}

bool spirv::lowerWave(Context &C) {
  if (const std::optional<OpCode> Code = lookUp(Unscoped, C.opcode()))
    C.forward(*Code);
  else if (!lowerScoped(C))
    return false;
  C.SawWaveOp = true;
  return true;
}
