//===- LowerWarp.cpp - Lowers votes, shuffles and barriers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers votes, shuffles and barriers. A warp has 32 lanes. A host's subgroup
/// with more is treated as several warps, and one with fewer as a warp whose
/// last lanes are inactive.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace shaderopt;
using namespace shaderopt::maxwell;

constexpr unsigned WarpSize = 32, LaneMask = WarpSize - 1;

static Value *getHostLane(Machine &M) {
  return M.B.createBuiltinLoad(M.IF, Builtin::SubgroupInvocationId);
}

Value *maxwell::getLane(Machine &M) {
  return M.B.CreateAnd(getHostLane(M), LaneMask);
}

static Value *createBallot(Machine &M, Value *Vote) {
  Value *Words = M.B.createWaveBallot(Vote);
  Value *Warp = extractBits(M.B, getHostLane(M), Log2_32(WarpSize), 2);
  return M.B.CreateExtractElement(Words, Warp);
}

void maxwell::lowerVote(Machine &M) {
  // This one only sets the flags of the shortcut for culled vertices.
  if (M.I[Field::Culling])
    return;
  ShaderBuilder &B = M.B;
  Value *Vote = M.predicate(Field::Pc);
  auto Mode = M.I.get<VoteMode>(Field::Mode);
  Value *Yes = nullptr;
  if (M.I[Field::Rd] != RZ || Mode != VoteMode::All)
    Yes = createBallot(M, Vote);
  if (M.writesPredicate(Field::Pd)) {
    Value *Result = Mode == VoteMode::Any
                        ? B.CreateIsNotNull(Yes)
                        : B.CreateIsNull(createBallot(M, B.CreateNot(Vote)));
    if (Mode == VoteMode::Equal)
      Result = B.CreateOr(Result, B.CreateIsNull(Yes));
    M.setPredicate(Field::Pd, Result);
  }
  if (Yes)
    M.set(Field::Rd, Yes);
}

/// A shuffle that stays within its quad, as the derivatives' do.
static Value *shuffleInQuad(Machine &M, Value *V, Value *Index, Value *Limits) {
  constexpr unsigned QuadLimits = 0x1c03;
  uint64_t Lane;
  if (!match(Limits, m_SpecificInt(QuadLimits)) ||
      !match(Index, m_ConstantInt(Lane)) || Lane > 3)
    return nullptr;
  auto Mode = M.I.get<ShuffleMode>(Field::Mode);
  // Vulkan guarantees quad operations only in these stages.
  if (M.IF.Stage != Stage::Pixel && M.IF.Stage != Stage::Compute)
    return nullptr;
  if (Mode == ShuffleMode::Butterfly)
    return Lane ? M.B.createQuadSwap(V, QuadDirection(Lane - 1)) : V;
  return Mode == ShuffleMode::Index ? M.B.createQuadRead(V, Lane) : nullptr;
}

void maxwell::lowerShuffle(Machine &M) {
  ShaderBuilder &B = M.B;
  Value *V = M.source(Operand::A), *Index = M.source(Operand::B, M.I32);
  Value *Limits = M.I.has(Field::Mask) ? M.number(M.I[Field::Mask])
                                       : M.get(Field::Rc, M.I32);
  if (Value *Read = shuffleInQuad(M, V, Index, Limits)) {
    M.setPredicate(Field::Pd, B.getTrue());
    return M.set(Field::Rd, Read);
  }

  // `Segment` masks the bits of the lane number that select a segment of the
  // warp. The source lane shares those, and `Limit` bounds its other bits.
  Index = B.CreateAnd(Index, LaneMask);
  Value *Segment = extractBits(B, Limits, 8, Log2_32(WarpSize));
  Value *Free = B.CreateXor(Segment, LaneMask);
  Value *HostLane = getHostLane(M), *Lane = B.CreateAnd(HostLane, LaneMask);
  Value *First = B.CreateAnd(Lane, Segment);
  Value *Limit = B.CreateOr(First, B.CreateAnd(Limits, Free));
  auto Mode = M.I.get<ShuffleMode>(Field::Mode);
  Value *From = nullptr;
  if (Mode == ShuffleMode::Index)
    From = B.CreateOr(First, B.CreateAnd(Index, Free));
  else if (Mode == ShuffleMode::Up)
    From = B.CreateSub(Lane, Index);
  else if (Mode == ShuffleMode::Down)
    From = B.CreateAdd(Lane, Index);
  else
    From = B.CreateXor(Lane, Index);
  // A lane whose source is past the limit reads its own value.
  Value *Inside = Mode == ShuffleMode::Up ? B.CreateICmpSGE(From, Limit)
                                          : B.CreateICmpSLE(From, Limit);
  From = B.CreateSelect(Inside, From, Lane);
  From = B.CreateOr(From, B.CreateAnd(HostLane, ~LaneMask));
  M.setPredicate(Field::Pd, Inside);
  M.set(Field::Rd, B.createWaveShuffle(V, From));
}

void maxwell::lowerSwizzleAdd(Machine &M) {
  if (M.I[Field::Round])
    return M.refuseInstruction();
  Value *X = M.source(Operand::A, M.F32), *Y = M.source(Operand::B, M.F32);
  M.setResult(M.B.createMaxwellSwizzleAdd(X, Y, M.I[Field::Mask]));
}

static void synchronize(Machine &M) {
  M.B.createBarrier(Scope::Workgroup, Scope::Workgroup, AllMemory);
}

/// Counts the votes of the whole workgroup in a word of shared memory.
static void lowerReduction(Machine &M) {
  ShaderBuilder &B = M.B;
  if (!M.Votes)
    M.Votes = B.createGlobal(M.I32, WorkgroupSpace, "votes");
  auto How = M.I.get<BarrierReduction>(Field::Combine);
  Value *Vote = M.predicate(Field::Pc);
  if (How == BarrierReduction::And)
    Vote = B.CreateNot(Vote);
  B.createSharedAtomic(M.Votes, AtomicKind::Exchange, M.number(0));
  synchronize(M);
  B.createSharedAtomic(M.Votes, AtomicKind::Add, B.CreateZExt(Vote, M.I32));
  synchronize(M);
  Value *Count = B.CreateLoad(M.I32, M.Votes);
  synchronize(M);
  Value *Passed = How == BarrierReduction::And ? B.CreateIsNull(Count)
                                               : B.CreateIsNotNull(Count);
  M.write(BarrierVote, Passed);
  M.write(BarrierCount,
          How == BarrierReduction::Count ? Count : B.CreateSExt(Passed, M.I32));
}

void maxwell::lowerBarrier(Machine &M) {
  auto Mode = M.I.get<BarrierMode>(Field::Mode);
  if (M.IF.Stage == Stage::Hull && Mode == BarrierMode::Sync) {
    M.B.createBarrier(Scope::Workgroup, Scope::None, 0);
    return;
  }
  if (!M.requireStage(Stage::Compute))
    return;
  // A count of 0 means all threads.
  Value *Threads = M.I[Field::ImmediateCount] ? M.number(M.I[Field::Imm])
                                              : M.get(Field::Rb, M.I32);
  auto [X, Y, Z] = M.IF.Modes.WorkgroupSize;
  uint64_t Count;
  if (!match(Threads, m_ConstantInt(Count)) || (Count && Count < X * Y * Z))
    M.refuseInstruction("may wait for only a part of the workgroup, which the "
                        "host's barrier cannot do");
  else if (Mode == BarrierMode::Sync)
    synchronize(M);
  else if (Mode == BarrierMode::Reduce)
    lowerReduction(M);
  else
    M.refuseInstruction();
}

void maxwell::lowerBarrierResult(Machine &M) {
  if (M.I.get<BarrierRead>(Field::Mode) != BarrierRead::Result)
    return M.refuseInstruction();
  M.setPredicate(Field::Pd, M.read(BarrierVote, M.B.getInt1Ty()));
  M.set(Field::Rd, M.read(BarrierCount, M.I32));
}

void maxwell::lowerMemoryBarrier(Machine &M) {
  if (M.IF.Stage != Stage::Compute) {
    M.B.createBarrier(Scope::None, Scope::Device, BufferMemory | ImageMemory);
    return;
  }
  // The lowest level is a workgroup fence. Compilers put one after each
  // barrier, where it is redundant, since the host's barrier includes it.
  bool IsLocal = M.I[Field::Mode] == 0;
  BasicBlock *Block = M.B.GetInsertBlock();
  if (!IsLocal || Block->empty() || !isa<BarrierOp>(Block->back()))
    M.B.createBarrier(Scope::None, IsLocal ? Scope::Workgroup : Scope::Device,
                      AllMemory);
}
