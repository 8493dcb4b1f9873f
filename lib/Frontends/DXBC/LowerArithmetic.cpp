//===- LowerArithmetic.cpp - Lowers arithmetic ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXBC's arithmetic, logic, conversion and move instructions. Every
/// source is read before any result is written, since they may share registers.
///
//===----------------------------------------------------------------------===//

#include "RegisterFile.h"
#include "shaderopt/Frontends/D3D/Arithmetic.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

static constexpr unsigned MaxSources = 4;
/// One component of each source.
using Sources = std::array<Value *, MaxSources>;

/// The type that both operands of a select should have. A constant is the best
/// hint: as a float, a small integer would be a denormal that a driver may
/// flush.
static Type *getCommonType(Context &Ctx, Value *X, Value *Y) {
  for (Value *V : {X, Y})
    if (const auto *C = dyn_cast<ConstantInt>(V); C && !C->isZero())
      return looksLikeFloat(C) ? Ctx.F32 : Ctx.I32;
  return isa<ConstantInt>(X) ? Y->getType() : X->getType();
}

static Value *createChoice(Context &Ctx, Value *Condition, Value *X, Value *Y) {
  Type *T = getCommonType(Ctx, X, Y);
  X = Ctx.as(X, T);
  Y = Ctx.as(Y, T);
  return Ctx.B.CreateSelect(Condition, X, Y);
}

/// Lowers `and`, `or` and `xor`. fxc represents true as all ones, and compiles
/// `c ? x : 0` to `and`.
static Value *createLogic(Context &Ctx, Instruction::BinaryOps Op, Value *X,
                          Value *Y) {
  Value *P = matchBoolean(X), *Q = matchBoolean(Y);
  if (P && Q)
    return Ctx.B.CreateBinOp(Op, P, Q);
  if (Op == Instruction::And && (P || Q))
    return createChoice(Ctx, P ? P : Q, P ? Y : X, Ctx.B.getIndex(0));
  X = Ctx.as(X, Ctx.I32);
  Y = Ctx.as(Y, Ctx.I32);
  return Ctx.B.CreateBinOp(Op, X, Y);
}

static Value *createEquality(ShaderBuilder &B, bool Equal, Value *X, Value *Y) {
  if (Value *P = Y == B.getIndex(0) ? matchBoolean(X) : nullptr)
    return Equal ? B.CreateNot(P) : P;
  return Equal ? B.CreateICmpEQ(X, Y) : B.CreateICmpNE(X, Y);
}

static Value *createSum(ShaderBuilder &B, Value *X, Value *Y) {
  // DXBC has no subtraction, so recover it from the sum with a negated source.
  if (auto *Negation = dyn_cast<UnaryOperator>(Y))
    return B.CreateFSub(X, Negation->getOperand(0));
  if (auto *Negation = dyn_cast<UnaryOperator>(X))
    return B.CreateFSub(Y, Negation->getOperand(0));
  return B.CreateFAdd(X, Y);
}

static Value *createIntegerSum(ShaderBuilder &B, Value *X, Value *Y) {
  using namespace PatternMatch;
  Value *Subtrahend = nullptr;
  if (match(Y, m_Neg(m_Value(Subtrahend))))
    return B.CreateSub(X, Subtrahend);
  if (match(X, m_Neg(m_Value(Subtrahend))))
    return B.CreateSub(Y, Subtrahend);
  return B.CreateAdd(X, Y);
}

static Value *createDerivative(Context &Ctx, Opcode Op, Value *X) {
  Ctx.requireStage(Stage::Pixel);
  Granularity Grain = Granularity::Any;
  if (Op == Opcode::DerivXCoarse || Op == Opcode::DerivYCoarse)
    Grain = Granularity::Coarse;
  else if (Op == Opcode::DerivXFine || Op == Opcode::DerivYFine)
    Grain = Granularity::Fine;
  if (Op == Opcode::DerivX || Op == Opcode::DerivXCoarse ||
      Op == Opcode::DerivXFine)
    return Ctx.B.createDerivX(X, Grain);
  return Ctx.B.createDerivY(X, Grain);
}

/// Null if \p Op is not of this kind, as for the functions below.
static Value *computeFloat(Context &Ctx, Opcode Op, const Sources &In) {
  ShaderBuilder &B = Ctx.B;
  const auto [X, Y, Z, Unused] = In;
  switch (Op) {
  case Opcode::Add:
  case Opcode::DAdd:
    return createSum(B, X, Y);
  case Opcode::Mul:
  case Opcode::DMul:
    return B.CreateFMul(X, Y);
  case Opcode::Div:
  case Opcode::DDiv:
    return B.CreateFDiv(X, Y);
  case Opcode::Mad:
    // Direct3D lets a precise `mad` round once or twice, but games rely on it
    // being fused.
    return B.createMath(Intrinsic::fmuladd, {X, Y, Z});
  case Opcode::DFma:
    return B.createFma(X, Y, Z);
  case Opcode::Min:
  case Opcode::DMin:
    return B.createMath(Intrinsic::minimumnum, {X, Y});
  case Opcode::Max:
  case Opcode::DMax:
    return B.createMath(Intrinsic::maximumnum, {X, Y});
  case Opcode::Rcp:
  case Opcode::DRcp:
    return B.CreateFDiv(ConstantFP::get(X->getType(), 1), X);
  case Opcode::Exp:
    return B.createMath(Intrinsic::exp2, X);
  case Opcode::Log:
    return B.createMath(Intrinsic::log2, X);
  case Opcode::Frc:
    return B.createFract(X);
  case Opcode::Rsq:
    return B.createRSqrt(X);
  case Opcode::Sqrt:
    return B.createMath(Intrinsic::sqrt, X);
  case Opcode::RoundNE:
    return B.createMath(Intrinsic::roundeven, X);
  case Opcode::RoundNI:
    return B.createMath(Intrinsic::floor, X);
  case Opcode::RoundPI:
    return B.createMath(Intrinsic::ceil, X);
  case Opcode::RoundZ:
    return B.createMath(Intrinsic::trunc, X);
  case Opcode::DerivX:
  case Opcode::DerivY:
  case Opcode::DerivXCoarse:
  case Opcode::DerivYCoarse:
  case Opcode::DerivXFine:
  case Opcode::DerivYFine:
    return createDerivative(Ctx, Op, X);
  default:
    return nullptr;
  }
}

static Value *computeInteger(ShaderBuilder &B, Opcode Op, const Sources &In) {
  const auto [X, Y, Z, W] = In;
  switch (Op) {
  case Opcode::IAdd:
    return createIntegerSum(B, X, Y);
  case Opcode::INeg:
    return B.CreateNeg(X);
  case Opcode::IMad:
  case Opcode::UMad:
    return B.CreateAdd(B.CreateMul(X, Y), Z);
  case Opcode::IMin:
    return B.createMath(Intrinsic::smin, {X, Y});
  case Opcode::IMax:
    return B.createMath(Intrinsic::smax, {X, Y});
  case Opcode::UMin:
    return B.createMath(Intrinsic::umin, {X, Y});
  case Opcode::UMax:
    return B.createMath(Intrinsic::umax, {X, Y});
  case Opcode::IShl:
    return d3d::createShift(B, Instruction::Shl, X, Y);
  case Opcode::IShr:
    return d3d::createShift(B, Instruction::AShr, X, Y);
  case Opcode::UShr:
    return d3d::createShift(B, Instruction::LShr, X, Y);
  case Opcode::CountBits:
    return B.createMath(Intrinsic::ctpop, X);
  case Opcode::BfRev:
    return B.createMath(Intrinsic::bitreverse, X);
  case Opcode::FirstBitLo:
    return d3d::createFirstBitLow(B, X);
  case Opcode::FirstBitHi:
  case Opcode::FirstBitSHi:
    return d3d::createFirstBitHigh(B, X, Op == Opcode::FirstBitSHi);
  case Opcode::UBfe:
  case Opcode::IBfe:
    return d3d::createBitExtract(B, Op == Opcode::IBfe, X, Y, Z);
  case Opcode::Bfi:
    return d3d::createBitInsert(B, X, Y, Z, W);
  case Opcode::MSad:
    return d3d::createMaskedSad(B, X, Y, Z);
  default:
    return nullptr;
  }
}

/// Lowers comparisons and logic, whose result may be an `i1`.
static Value *computeTruth(Context &Ctx, Opcode Op, const Sources &In) {
  ShaderBuilder &B = Ctx.B;
  Value *X = In[0], *Y = In[1];
  switch (Op) {
  case Opcode::Eq:
  case Opcode::DEq:
    return B.CreateFCmpOEQ(X, Y);
  case Opcode::Ne:
  case Opcode::DNe:
    return B.CreateFCmpUNE(X, Y);
  case Opcode::Lt:
  case Opcode::DLt:
    return B.CreateFCmpOLT(X, Y);
  case Opcode::Ge:
  case Opcode::DGe:
    return B.CreateFCmpOGE(X, Y);
  case Opcode::IEq:
  case Opcode::INe:
    return createEquality(B, Op == Opcode::IEq, X, Y);
  case Opcode::ILt:
    return B.CreateICmpSLT(X, Y);
  case Opcode::IGe:
    return B.CreateICmpSGE(X, Y);
  case Opcode::ULt:
    return B.CreateICmpULT(X, Y);
  case Opcode::UGe:
    return B.CreateICmpUGE(X, Y);
  case Opcode::And:
    return createLogic(Ctx, Instruction::And, X, Y);
  case Opcode::Or:
    return createLogic(Ctx, Instruction::Or, X, Y);
  case Opcode::Xor:
    return createLogic(Ctx, Instruction::Xor, X, Y);
  case Opcode::Not: {
    Value *P = matchBoolean(X);
    return B.CreateNot(P ? P : X);
  }
  case Opcode::CheckMapped:
    return createEquality(B, /*Equal=*/false, X, B.getIndex(0));
  default:
    return nullptr;
  }
}

static Value *computeMove(RegisterFile &File, Opcode Op, const Sources &In) {
  Context &Ctx = File.Ctx;
  ShaderBuilder &B = Ctx.B;
  Value *X = In[0];
  switch (Op) {
  case Opcode::Mov:
  case Opcode::DMov:
    return X;
  case Opcode::MovC:
    return createChoice(Ctx, File.isNonZero(X), In[1], In[2]);
  case Opcode::DMovC:
    return B.CreateSelect(File.isNonZero(X), In[1], In[2]);
  case Opcode::FToI:
  case Opcode::DToI:
    return d3d::createFloatToInt(B, X, Ctx.I32, /*Signed=*/true);
  case Opcode::FToU:
  case Opcode::DToU:
    return d3d::createFloatToInt(B, X, Ctx.I32, /*Signed=*/false);
  case Opcode::IToF:
    return B.CreateSIToFP(X, Ctx.F32);
  case Opcode::UToF:
    return B.CreateUIToFP(X, Ctx.F32);
  case Opcode::IToD:
    return B.CreateSIToFP(X, B.getDoubleTy());
  case Opcode::UToD:
    return B.CreateUIToFP(X, B.getDoubleTy());
  case Opcode::DToF:
    return B.CreateFPTrunc(X, Ctx.F32);
  case Opcode::FToD:
    return B.CreateFPExt(X, B.getDoubleTy());
  case Opcode::F32ToF16:
    return d3d::createFloatToHalf(B, X);
  case Opcode::F16ToF32:
    return d3d::createHalfToFloat(B, X);
  default:
    return nullptr;
  }
}

/// Result \p N of an instruction that has two.
static Value *computeOneOfTwo(RegisterFile &File, Opcode Op, unsigned N,
                              const Sources &In) {
  ShaderBuilder &B = File.Ctx.B;
  Value *X = In[0], *Y = In[1];
  switch (Op) {
  case Opcode::SinCos:
    return B.createMath(N ? Intrinsic::cos : Intrinsic::sin, X);
  case Opcode::IMul:
    return N ? B.CreateMul(X, Y) : B.createSMulHigh(X, Y);
  case Opcode::UMul:
    return N ? B.CreateMul(X, Y) : B.createUMulHigh(X, Y);
  case Opcode::UDiv:
    return d3d::createDivision(B, N ? Instruction::URem : Instruction::UDiv, X,
                               Y);
  case Opcode::UAddC: {
    Value *Sum = B.CreateAdd(X, Y);
    return N ? B.CreateZExt(B.CreateICmpULT(Sum, X), File.Ctx.I32) : Sum;
  }
  case Opcode::USubB:
    return N ? B.CreateZExt(B.CreateICmpULT(X, Y), File.Ctx.I32)
             : B.CreateSub(X, Y);
  default:
    assert(Op == Opcode::SwapC && "not an instruction with two results");
    return createChoice(File.Ctx, File.isNonZero(X), In[2 - N], In[1 + N]);
  }
}

static Value *compute(RegisterFile &File, const Statement &S, unsigned N,
                      const Sources &In) {
  Context &Ctx = File.Ctx;
  const Opcode Op = S.opcode();
  Value *V = S.Info->NumResults == 2 ? computeOneOfTwo(File, Op, N, In)
                                     : computeFloat(Ctx, Op, In);
  if (!V)
    V = computeMove(File, Op, In);
  if (!V)
    V = computeInteger(Ctx.B, Op, In);
  if (!V)
    V = computeTruth(Ctx, Op, In);
  assert(V && "an arithmetic instruction without a meaning");
  if (V->getType()->isIntegerTy(1))
    return Ctx.B.CreateSExt(V, Ctx.I32);
  if (!S.saturates())
    return V;
  return Ctx.B.createSaturate(V->getType() == Ctx.I32 ? Ctx.as(V, Ctx.F32) : V);
}

/// Null for a source whose bits matter, but not its type.
static Type *getSourceType(Context &Ctx, const Statement &S, unsigned N) {
  const OperandKind Kind = S.Info->kind(S.Info->NumResults + N);
  if (Kind == OperandKind::Float)
    return Ctx.F32;
  const bool IsUntyped = Kind == OperandKind::Any ||
                         (S.opcode() == Opcode::And && !S.source(N).Negate &&
                          !S.source(N).Absolute);
  return IsUntyped ? nullptr : Ctx.I32;
}

static void lowerComponentwise(RegisterFile &File, const Statement &S) {
  const unsigned NumResults = S.Info->NumResults;
  const unsigned Mask = S.result().Mask | S.result(NumResults - 1).Mask;
  std::array<Lanes, MaxSources> In = {};
  File.setPrecise(S, Mask);
  for (const unsigned N : seq<unsigned>(S.Operands.size() - NumResults))
    In[N] = File.read(S.source(N), Mask, getSourceType(File.Ctx, S, N));

  std::array<Lanes, 2> Out = {};
  for (const unsigned N : seq(NumResults))
    forEachLane(S.result(N).Mask, [&](unsigned C) {
      File.setPrecise(S, 1u << C);
      Out[N][C] = compute(File, S, N, {In[0][C], In[1][C], In[2][C], In[3][C]});
    });
  // A temp goes last, since the other result's index may be in it.
  const unsigned First =
      S.result(NumResults - 1).Type == RegisterType::Temp ? 0 : NumResults - 1;
  for (const unsigned N : seq(NumResults))
    File.write(S.result(N ^ First), Out[N ^ First]);
}

/// Source and result doubles are in `xy` and `zw`. Other sources are in `x` and
/// `y`, and other results in the first two components that are written.
static void lowerDoubles(RegisterFile &File, const Statement &S) {
  Context &Ctx = File.Ctx;
  const bool GivesDoubles = S.Info->kind(0) == OperandKind::Double;
  unsigned Unwritten = S.result().Mask;
  if (!GivesDoubles && popcount(Unwritten) > 2)
    return Ctx.fail("the write mask may have at most two components");
  Lanes Out = {};
  for (const unsigned Half : {0, 1}) {
    const unsigned Mask = GivesDoubles ? Unwritten & firstLanes(2) << 2 * Half
                                       : Unwritten & (0 - Unwritten);
    if (!Mask)
      continue;
    Unwritten &= ~Mask;
    File.setPrecise(S, Mask);
    Sources In = {};
    for (const unsigned N : seq<unsigned>(S.Operands.size() - 1))
      In[N] = S.Info->kind(1 + N) == OperandKind::Double
                  ? File.readDouble(S.source(N), Half)
                  : File.read(S.source(N), 1u << Half,
                              getSourceType(Ctx, S, N))[Half];
    Value *V = compute(File, S, 0, In);
    if (GivesDoubles)
      V = Ctx.B.CreateBitCast(V, withWidth(Ctx.I32, 2));
    forEachLane(Mask,
                [&](unsigned C) { Out[C] = Ctx.B.createComponent(V, C % 2); });
  }
  File.write(S.result(), Out);
}

static void lowerDot(RegisterFile &File, const Statement &S, unsigned Width) {
  File.setPrecise(S, AllComponents);
  const Lanes X = File.read(S.source(0), firstLanes(Width), File.Ctx.F32);
  const Lanes Y = File.read(S.source(1), firstLanes(Width), File.Ctx.F32);
  Value *V = d3d::createDot(File.Ctx.B, ArrayRef(X).take_front(Width),
                            ArrayRef(Y).take_front(Width));
  File.writeResult(S, {V, V, V, V});
}

static void lowerEvaluation(RegisterFile &File, const Statement &S) {
  Context &Ctx = File.Ctx;
  const Operand &Input = S.source(0);
  if (!Ctx.requireStage(Stage::Pixel) || Input.Type != RegisterType::Input)
    return Ctx.fail("only an input can be evaluated");
  Value *Sample = nullptr, *Offset = nullptr;
  if (S.opcode() == Opcode::EvalSample) {
    Sample = File.readScalar(S.source(1), Ctx.I32);
  } else if (S.opcode() == Opcode::EvalSnapped) {
    const Lanes Steps = File.read(S.source(1), firstLanes(2), Ctx.I32);
    Offset =
        File.Signature.getVaryings().createSnappedOffset(Steps[0], Steps[1]);
  }
  const SignatureRegisters::Address A = File.readAddress(Input);
  writeFetched(File, S, Input, [&](unsigned Lane) {
    return File.modify(Input,
                       File.Signature.evaluate(Input, A, Lane, Sample, Offset));
  });
}

void dxbc::lowerArithmetic(RegisterFile &File, const Statement &S) {
  switch (S.opcode()) {
  case Opcode::Dp2:
    return lowerDot(File, S, 2);
  case Opcode::Dp3:
    return lowerDot(File, S, 3);
  case Opcode::Dp4:
    return lowerDot(File, S, 4);
  case Opcode::EvalCentroid:
  case Opcode::EvalSample:
  case Opcode::EvalSnapped:
    return lowerEvaluation(File, S);
  default:
    if (S.Info->kind(0) == OperandKind::Double ||
        S.Info->kind(1) == OperandKind::Double)
      return lowerDoubles(File, S);
    return lowerComponentwise(File, S);
  }
}
