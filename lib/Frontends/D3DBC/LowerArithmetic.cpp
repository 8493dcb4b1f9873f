//===- LowerArithmetic.cpp - Arithmetic instructions to IR ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the instructions that compute a result from their sources alone.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
namespace Intrinsic = llvm::Intrinsic;

Value *Lowering::compare(Comparison Kind, Value *L, Value *R) {
  using P = llvm::CmpInst;
  static constexpr P::Predicate Predicates[] = {
      P::FCMP_FALSE, P::FCMP_OGT, P::FCMP_OEQ, P::FCMP_OGE,
      P::FCMP_OLT,   P::FCMP_UNE, P::FCMP_OLE};
  return B.CreateFCmp(Predicates[llvm::to_underlying(Kind)], L, R);
}

//===----------------------------------------------------------------------===//
// Instructions that treat each component alike
//===----------------------------------------------------------------------===//

Value *Lowering::combine(const Instruction &I, ArrayRef<Value *> S) {
  auto Number = [&](float N) { return getFloatLike(S[0], N); };
  switch (I.op()) {
  case Opcode::Add:
    return B.CreateFAdd(S[0], S[1]);
  case Opcode::Sub:
    return B.CreateFSub(S[0], S[1]);
  case Opcode::Mul:
    return Math.mul(S[0], S[1]);
  case Opcode::Mad:
    return Math.mad(S[0], S[1], S[2]);
  case Opcode::Lrp:
    return Math.mix(S[2], S[1], S[0]);
  case Opcode::Min:
    return B.createMath(Intrinsic::minimumnum, S);
  case Opcode::Max:
    return B.createMath(Intrinsic::maximumnum, S);
  case Opcode::Abs:
    return B.createMath(Intrinsic::fabs, S);
  case Opcode::Frc:
    return B.createFract(S[0]);
  case Opcode::Sgn:
    return B.createFSign(S[0]);
  case Opcode::Slt:
    return B.CreateSelect(B.CreateFCmpOLT(S[0], S[1]), Number(1), Number(0));
  case Opcode::Sge:
    return B.CreateSelect(B.CreateFCmpOGE(S[0], S[1]), Number(1), Number(0));
  case Opcode::Cmp:
    return B.CreateSelect(B.CreateFCmpOGE(S[0], Number(0)), S[1], S[2]);
  case Opcode::Cnd:
    return B.CreateSelect(B.CreateFCmpOGT(S[0], Number(0.5)), S[1], S[2]);
  case Opcode::SetP:
    return compare(I.Compare, S[0], S[1]);
  case Opcode::DsX:
    return B.createDerivX(S[0], Granularity::Any);
  case Opcode::DsY:
    return B.createDerivY(S[0], Granularity::Any);
  default:
    llvm_unreachable("each other instruction has a lowering of its own");
  }
}

/// Turns the sum with a negated source into a difference.
static std::optional<Instruction> asDifference(const Instruction &I) {
  if (I.op() != Opcode::Add)
    return std::nullopt;
  for (const unsigned Negated : {1, 0}) {
    if (I.Src[Negated].Modifier != SourceModifier::Negate)
      continue;
    Instruction Sub = I;
    Sub.Info = &allInstructions()[llvm::to_underlying(Opcode::Sub)];
    Sub.Src = {I.Src[1 - Negated], I.Src[Negated]};
    Sub.Src[1].Modifier = SourceModifier::None;
    return Sub;
  }
  return std::nullopt;
}

Lowering::Result Lowering::lowerComponentwise(const Instruction &I) {
  if (const std::optional<Instruction> Sub = asDifference(I))
    return lowerComponentwise(*Sub);
  const uint8_t Mask = I.Dst.Mask;
  // The other sources of `sgn` are scratch space for the hardware.
  const unsigned NumSources = I.op() == Opcode::Sgn ? 1 : I.Info->numSources();
  SmallVector<Vec4, MaxSources> Sources;
  bool IsScalar = true;
  for (const Operand &Op : ArrayRef(I.Src).take_front(NumSources)) {
    Sources.push_back(readLanes(Op, Mask));
    IsScalar &= isUniform(Sources.back(), Mask);
  }
  SmallVector<Value *, MaxSources> Values;
  for (const Vec4 &Source : Sources)
    Values.push_back(Lanes.gather(Source, IsScalar ? firstOf(Mask) : Mask));
  return {spread(combine(I, Values), Mask), Mask};
}

//===----------------------------------------------------------------------===//
// Instructions whose result is one number
//===----------------------------------------------------------------------===//

Value *Lowering::dot(const Operand &L, const Operand &R, unsigned Width) {
  Value *Left = read(L, firstComponents(Width));
  Value *Right = read(R, firstComponents(Width));
  return Math.dot(Left, Right);
}

Value *Lowering::lowerScalarOp(const Instruction &I) {
  // Shader model 1 lets the swizzle be left out, and then means w.
  auto Source = [&] { return read(I.Src[0], bit(W)); };
  auto Abs = [&](Value *V) { return B.createMath(Intrinsic::fabs, V); };
  switch (I.op()) {
  case Opcode::Rcp:
    return B.CreateFDiv(B.getFloat(1), Source());
  case Opcode::Rsq:
    return B.createRSqrt(Abs(Source()));
  case Opcode::Exp:
  case Opcode::ExpP:
    return B.createMath(Intrinsic::exp2, Source());
  case Opcode::Log:
  case Opcode::LogP:
    return B.createMath(Intrinsic::log2, Abs(Source()));
  case Opcode::Pow: {
    Value *Base = Abs(read(I.Src[0], bit(X)));
    return Math.pow(Base, read(I.Src[1], bit(X)));
  }
  case Opcode::Dp2Add: {
    Value *Product = dot(I.Src[0], I.Src[1], 2);
    return B.CreateFAdd(Product, read(I.Src[2], bit(X)));
  }
  case Opcode::Dp3:
    return dot(I.Src[0], I.Src[1], 3);
  case Opcode::Dp4:
    return dot(I.Src[0], I.Src[1], 4);
  default:
    return nullptr;
  }
}

//===----------------------------------------------------------------------===//
// Instructions that give each component its own meaning
//===----------------------------------------------------------------------===//

Lowering::Result Lowering::lowerMatrix(const Instruction &I, unsigned Columns,
                                       unsigned Rows) {
  Result R;
  R.Mask = I.Dst.Mask & firstComponents(Rows);
  Value *Vector = read(I.Src[0], firstComponents(Columns));
  for (unsigned C = 0; C != Rows; ++C) {
    if (!(R.Mask & bit(C)))
      continue;
    Operand Row = I.Src[1];
    Row.Index += C;
    Row.Info = findRegister(Row.file(), Row.Index, Version);
    if (!Row.Info) {
      fail("the matrix at {0} runs past the last register", I.Src[1].name());
      return {};
    }
    R.Lanes[C] = {Math.dot(Vector, read(Row, firstComponents(Columns)))};
  }
  return R;
}

Lowering::Result Lowering::lowerCross(const Instruction &I) {
  constexpr uint8_t YZX = Y | Z << 2 | X << 4, ZXY = Z | X << 2 | Y << 4;
  const Vec4 L = readLanes(I.Src[0], XYZ);
  const Vec4 R = readLanes(I.Src[1], XYZ);
  auto Product = [&](uint8_t OfLeft, uint8_t OfRight) {
    Value *Left = Lanes.gather(swizzle(L, OfLeft), XYZ);
    return Math.mul(Left, Lanes.gather(swizzle(R, OfRight), XYZ));
  };
  Value *Forward = Product(YZX, ZXY);
  return {spread(B.CreateFSub(Forward, Product(ZXY, YZX)), XYZ), XYZ};
}

Lowering::Result Lowering::lowerLight(const Instruction &I) {
  constexpr float MaxPower = 127.9961F;
  const Vec4 Source = readLanes(I.Src[0], AllComponents);
  Value *Zero = B.getFloat(0);
  Value *Diffuse = Lanes.scalar(Source[X]);
  Result R = {spread(B.getFloat(1)), AllComponents};
  R.Lanes[Y] = {B.createMath(Intrinsic::maximumnum, {Diffuse, Zero})};
  if (I.Dst.Mask & bit(Z)) {
    Value *Specular = Lanes.scalar(Source[Y]);
    Value *Power = B.createNClamp(Lanes.scalar(Source[W]),
                                  B.getFloat(-MaxPower), B.getFloat(MaxPower));
    Value *Highlight = B.createPow(Specular, Power);
    Value *Faces = B.CreateFCmpOGT(Diffuse, Zero);
    Value *IsLit = B.CreateAnd(Faces, B.CreateFCmpOGT(Specular, Zero));
    R.Lanes[Z] = {B.CreateSelect(IsLit, Highlight, Zero)};
  }
  return R;
}

Lowering::Result Lowering::lowerDistance(const Instruction &I) {
  const Vec4 L = readLanes(I.Src[0], AllComponents);
  const Vec4 R = readLanes(I.Src[1], AllComponents);
  Value *Left = Lanes.scalar(L[Y]);
  Value *Product = Math.mul(Left, Lanes.scalar(R[Y]));
  return {{Lane{B.getFloat(1)}, Lane{Product}, L[Z], R[W]}, AllComponents};
}

Lowering::Result Lowering::lowerExpParts(const Instruction &I) {
  Value *Source = read(I.Src[0], bit(W));
  Result R = {spread(B.getFloat(1)), AllComponents};
  if (I.Dst.Mask & bit(X))
    R.Lanes[X] = {
        B.createMath(Intrinsic::exp2, B.createMath(Intrinsic::floor, Source))};
  if (I.Dst.Mask & bit(Y))
    R.Lanes[Y] = {B.createFract(Source)};
  if (I.Dst.Mask & bit(Z))
    R.Lanes[Z] = {B.createMath(Intrinsic::exp2, Source)};
  return R;
}

Lowering::Result Lowering::lowerSinCos(const Instruction &I) {
  // In shader model 2, the other sources hold the terms of a series.
  Value *Angle = read(I.Src[0], bit(X));
  Result R;
  R.Mask = XY;
  if (I.Dst.Mask & bit(X))
    R.Lanes[X] = {B.createMath(Intrinsic::cos, Angle)};
  if (I.Dst.Mask & bit(Y))
    R.Lanes[Y] = {B.createMath(Intrinsic::sin, Angle)};
  return R;
}

Lowering::Result Lowering::lowerNormalize(const Instruction &I) {
  const uint8_t Mask = I.Dst.Mask | XYZ;
  const Vec4 Source = readLanes(I.Src[0], Mask);
  Value *Direction = Lanes.gather(Source, XYZ);
  Value *Whole = Mask == XYZ ? Direction : Lanes.gather(Source);
  return {spread(Math.normalize(Whole, Direction), Mask), Mask};
}

Lowering::Result Lowering::lowerArithmetic(const Instruction &I) {
  switch (I.op()) {
  case Opcode::Mov:
  case Opcode::MovA:
  case Opcode::TexCrd:
    return {readLanes(I.Src[0], I.Dst.Mask), I.Dst.Mask};
  case Opcode::M4x4:
    return lowerMatrix(I, 4, 4);
  case Opcode::M4x3:
    return lowerMatrix(I, 4, 3);
  case Opcode::M3x4:
    return lowerMatrix(I, 3, 4);
  case Opcode::M3x3:
    return lowerMatrix(I, 3, 3);
  case Opcode::M3x2:
    return lowerMatrix(I, 3, 2);
  case Opcode::Crs:
    return lowerCross(I);
  case Opcode::Nrm:
    return lowerNormalize(I);
  case Opcode::Lit:
    return lowerLight(I);
  case Opcode::Dst:
    return lowerDistance(I);
  case Opcode::ExpParts:
    return lowerExpParts(I);
  case Opcode::SinCos:
  case Opcode::SinCosSeries:
    return lowerSinCos(I);
  default:
    if (Value *Scalar = lowerScalarOp(I))
      return {spread(Scalar), AllComponents};
    return lowerComponentwise(I);
  }
}
