//===- WaveOperations.cpp - DXIL's wave and quad operations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXIL's wave and quad operations. Direct3D excludes a pixel shader's
/// helper lanes from wave operations, while Vulkan may include them. So helper
/// lanes contribute the operation's identity value.
///
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace shaderopt::dxil {

constexpr unsigned QuadSize = 4;
constexpr unsigned BallotWords = 4;

static bool excludesHelpers(const Call &C) {
  return C.L.IF.Stage == Stage::Pixel &&
         !C.L.Shader->Body->getAttribute("waveops-include-helper-lanes");
}

/// \p V, or \p Neutral in a helper lane that must be excluded.
static Value *contribute(const Call &C, Value *V, Constant *Neutral) {
  return excludesHelpers(C) ? C.B.CreateSelect(C.B.createIsHelper(), Neutral, V)
                            : V;
}

static Value *createBallot(const Call &C, Value *Condition) {
  return C.B.createWaveBallot(contribute(C, Condition, C.B.getFalse()));
}

/// The first lane that is not a helper. If only helpers are active, it is the
/// first of them, so that a loop which retires the first lane in each iteration
/// still terminates.
static Value *findFirstLane(ShaderBuilder &B) {
  Value *IsHelper = B.createIsHelper();
  Value *OnlyHelpers = B.createWaveAll(IsHelper);
  return B.createWaveBallotFirst(
      B.createWaveBallot(B.CreateICmpEQ(IsHelper, OnlyHelpers)));
}

Value *lowerLaneIndex(const Call &C) {
  if (!isRayStage(C.L.Shader->Stage))
    return C.L.Varyings.loadBuiltin(Builtin::SubgroupInvocationId);
  // Tracing a ray may move a thread to another lane, but an input is read once.
  return C.B.createWaveBallotCount(
      Constant::getAllOnesValue(withWidth(C.B.getInt32Ty(), BallotWords)),
      Scan::Exclusive);
}

Value *lowerIsFirstLane(const Call &C) {
  if (!excludesHelpers(C))
    return C.B.createWaveElect();
  Value *Lane = C.L.Varyings.loadBuiltin(Builtin::SubgroupInvocationId);
  return C.B.CreateICmpEQ(Lane, findFirstLane(C.B));
}

static bool isOwnLane(const Interface &IF, const Value *Lane) {
  const auto *Load = dyn_cast<InputLoadOp>(Lane);
  return Load &&
         IF.Inputs[Load->getVarying()].Builtin == Builtin::SubgroupInvocationId;
}

/// The neighbour in the quad that \p Lane names, if it has the form
/// `WaveGetLaneIndex() ^ n`.
static std::optional<QuadDirection> matchNeighbour(const Interface &IF,
                                                   Value *Lane) {
  using namespace PatternMatch;
  constexpr QuadDirection Directions[] = {QuadDirection::Horizontal,
                                          QuadDirection::Vertical,
                                          QuadDirection::Diagonal};
  Value *Own = nullptr;
  uint64_t Flipped = 0;
  if (!match(Lane, m_Xor(m_Value(Own), m_ConstantInt(Flipped))) ||
      Flipped == 0 || Flipped >= QuadSize || !isOwnLane(IF, Own))
    return std::nullopt;
  return Directions[Flipped - 1];
}

/// The lane of the invocation's own quad that \p Lane names, if it has the form
/// `(WaveGetLaneIndex() & ~3) | n`.
static std::optional<unsigned> matchQuadLane(const Interface &IF, Value *Lane) {
  using namespace PatternMatch;
  const APInt *Set = nullptr;
  Value *Own = Lane, *Rest = nullptr;
  if (match(Own, m_Or(m_Value(Rest), m_APInt(Set))))
    Own = Rest;
  const uint64_t InQuad = Set ? Set->getZExtValue() : 0;
  // DXC drops the mask where the constant sets both of its bits anyway.
  const bool IsMasked =
      match(Own, m_And(m_Value(Rest), m_SpecificInt(~(QuadSize - 1))));
  if (IsMasked)
    Own = Rest;
  if ((IsMasked ? InQuad >= QuadSize : InQuad != QuadSize - 1) ||
      !isOwnLane(IF, Own))
    return std::nullopt;
  return InQuad;
}

Value *lowerReadLane(const Call &C) {
  Value *V = C[0], *Lane = C[1];
  if (isa<Constant>(V))
    return V;
  // A quad read is far cheaper than a shuffle. In a pixel shader it would see
  // helper lanes, and other stages may lack it.
  if (C.L.IF.Stage == Stage::Compute) {
    if (const std::optional<unsigned> InQuad = matchQuadLane(C.L.IF, Lane))
      return C.B.createQuadRead(V, *InQuad);
    if (const std::optional<QuadDirection> Direction =
            matchNeighbour(C.L.IF, Lane))
      return C.B.createQuadSwap(V, *Direction);
  }
  return C.B.createWaveShuffle(V, Lane);
}

Value *lowerReadFirstLane(const Call &C) {
  Value *V = C[0];
  return excludesHelpers(C) ? C.B.createWaveShuffle(V, findFirstLane(C.B))
                            : C.B.createWaveReadFirst(V);
}

Value *lowerAnyTrue(const Call &C) {
  return C.B.createWaveAny(contribute(C, C[0], C.B.getFalse()));
}

Value *lowerAllTrue(const Call &C) {
  return C.B.createWaveAll(contribute(C, C[0], C.B.getTrue()));
}

Value *lowerAllEqual(const Call &C) {
  Value *V = C[0];
  if (excludesHelpers(C)) {
    Value *First = lowerReadFirstLane(C);
    V = C.B.CreateSelect(C.B.createIsHelper(), First, V);
  }
  return C.B.createWaveAllEqual(V);
}

Value *lowerBallot(const Call &C) {
  return C.returnComponents(createBallot(C, C[0]));
}

Value *lowerLaneCount(const Call &C) {
  return C.B.createWaveBallotCount(createBallot(C, C[0]), C.argument<Scan>());
}

/// The identity value of the reduction \p R.
static Constant *getNeutral(Reduction R, Type *Ty) {
  switch (R) {
  case Reduction::Mul:
    return ConstantInt::get(Ty, 1);
  case Reduction::FMul:
    return ConstantFP::get(Ty, 1);
  case Reduction::FAdd:
    return ConstantFP::getNegativeZero(Ty);
  case Reduction::And:
  case Reduction::UMin:
    return Constant::getAllOnesValue(Ty);
  case Reduction::SMin:
    return ConstantInt::get(Ty,
                            APInt::getSignedMaxValue(Ty->getIntegerBitWidth()));
  case Reduction::SMax:
    return ConstantInt::get(Ty,
                            APInt::getSignedMinValue(Ty->getIntegerBitWidth()));
  case Reduction::FMin:
  case Reduction::FMax:
    return ConstantFP::getInfinity(Ty, R == Reduction::FMax);
  default:
    return Constant::getNullValue(Ty);
  }
}

static Value *reduce(const Call &C, Value *V, Reduction R, Scan S) {
  Type *Ty = V->getType();
  if (Ty->isIntegerTy(1))
    V = C.B.CreateZExt(V, C.B.getInt32Ty());
  V = C.B.createWaveReduce(contribute(C, V, getNeutral(R, V->getType())), R, S,
                           0);
  return Ty->isIntegerTy(1) ? C.B.CreateIsNotNull(V) : V;
}

Value *lowerArithmetic(const Call &C) {
  using R = Reduction;
  static constexpr R Floats[] = {R::FAdd, R::FMul, R::FMin, R::FMax},
                     Signed[] = {R::Add, R::Mul, R::SMin, R::SMax},
                     Unsigned[] = {R::Add, R::Mul, R::UMin, R::UMax};
  const R Kind = C.choose(1, C.resultType()->isFloatingPointTy() ? Floats
                             : C.constant(2)                     ? Unsigned
                                                                 : Signed);
  return reduce(C, C[0], Kind, C.argument<Scan>());
}

Value *lowerBitwise(const Call &C) {
  static constexpr Reduction Kinds[] = {Reduction::And, Reduction::Or,
                                        Reduction::Xor};
  return reduce(C, C[0], C.choose(1, Kinds), Scan::Reduce);
}

/// Builds a loop with one iteration for each distinct \p Key in the wave. \p
/// Compute is told whether a lane has this iteration's key, and gives the
/// result for the lanes that do.
static Value *forEachKey(ShaderBuilder &B, Value *Key,
                         function_ref<Value *(Value *)> Compute) {
  BasicBlock *Loop = B.createBlock(), *After = B.createBlock();
  B.CreateBr(Loop);
  B.SetInsertPoint(Loop);
  Value *IsTurn = B.CreateICmpEQ(Key, B.createWaveReadFirst(Key));
  if (IsTurn->getType()->isVectorTy())
    IsTurn = B.createAll(IsTurn);
  Value *Result = Compute(IsTurn);
  B.CreateCondBr(IsTurn, After, Loop);
  B.SetInsertPoint(After);
  return Result;
}

/// Lanes match in a vector if they do in each of its elements.
Value *lowerMatch(const Call &C) {
  Value *Lanes = nullptr;
  for (Value *Key : C.elements(0)) {
    Key = C.B.CreateBitCast(
        Key, C.B.getIntNTy(Key->getType()->getScalarSizeInBits()));
    Value *Same = forEachKey(
        C.B, Key, [&](Value *IsTurn) { return createBallot(C, IsTurn); });
    Lanes = Lanes ? C.B.CreateAnd(Lanes, Same) : Same;
  }
  return Lanes ? C.returnComponents(Lanes) : nullptr;
}

/// The lanes of the caller's partition for which \p Condition holds.
static Value *getPartition(const Call &C, Value *Condition) {
  Value *Mask = C.B.createVector(C.slice(1, BallotWords));
  return C.B.CreateAnd(Mask, createBallot(C, Condition));
}

Value *lowerMultiPrefix(const Call &C) {
  using R = Reduction;
  static constexpr R Kinds[] = {R::Add, R::And, R::Or, R::Xor, R::Mul};
  Value *V = C[0];
  R Kind = C.choose(1 + BallotWords, Kinds);
  if (V->getType()->isFloatingPointTy()) {
    if (Kind != R::Add && Kind != R::Mul)
      return C.L.fail(
          "a prefix operation on floats must be a sum or a product");
    Kind = Kind == R::Add ? R::FAdd : R::FMul;
  }
  return forEachKey(C.B, getPartition(C, C.B.getTrue()), [&](Value *IsTurn) {
    return reduce(C,
                  C.B.CreateSelect(IsTurn, V, getNeutral(Kind, V->getType())),
                  Kind, Scan::Exclusive);
  });
}

Value *lowerMultiPrefixCount(const Call &C) {
  return C.B.createWaveBallotCount(getPartition(C, C[0]), Scan::Exclusive);
}

/// From shader model 6.6 on, a two-dimensional group has the quads that its
/// derivatives have. Any other has four lanes in a row, as Vulkan does anyway.
static void noteQuads(const Call &C) {
  constexpr unsigned FirstWithSquareQuads = 6;
  Modes &M = C.L.IF.Modes;
  if (hasWorkgroup(C.L.IF.Stage) && C.L.P.Minor >= FirstWithSquareQuads &&
      M.WorkgroupSize[0] % 2 == 0 && M.WorkgroupSize[1] % 2 == 0)
    M.Derivatives = DerivativeGroup::Quads;
}

Value *lowerQuadRead(const Call &C) {
  ShaderBuilder &B = C.B;
  noteQuads(C);
  Value *V = C[0];
  Value *Lane = B.CreateAnd(C[1], QuadSize - 1);
  if (auto *Known = dyn_cast<ConstantInt>(Lane))
    return B.createQuadRead(V, Known->getZExtValue());
  Value *First = B.CreateAnd(
      C.L.Varyings.loadBuiltin(Builtin::SubgroupInvocationId), ~(QuadSize - 1));
  return B.createWaveShuffle(V, B.CreateOr(First, Lane));
}

Value *lowerQuadSwap(const Call &C) {
  static constexpr QuadDirection Directions[] = {QuadDirection::Horizontal,
                                                 QuadDirection::Vertical,
                                                 QuadDirection::Diagonal};
  noteQuads(C);
  return C.B.createQuadSwap(C[0], C.choose(1, Directions));
}

Value *lowerQuadVote(const Call &C) {
  static constexpr Instruction::BinaryOps Votes[] = {Instruction::Or,
                                                     Instruction::And};
  noteQuads(C);
  const Instruction::BinaryOps Combine = C.choose(1, Votes);
  Value *V = C[0];
  for (const QuadDirection Direction :
       {QuadDirection::Horizontal, QuadDirection::Vertical})
    V = C.B.CreateBinOp(Combine, V, C.B.createQuadSwap(V, Direction));
  return V;
}

} // namespace shaderopt::dxil
