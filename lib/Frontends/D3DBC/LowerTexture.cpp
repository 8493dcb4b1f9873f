//===- LowerTexture.cpp - Texture instructions to IR ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers sampling, texkill, and the texture addressing of ps_1_x.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "shaderopt/Frontends/D3D/Flow.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;

//===----------------------------------------------------------------------===//
// Sampling
//===----------------------------------------------------------------------===//

static Dimension getDimension(TextureType Type) {
  if (Type == TextureType::Cube)
    return Dimension::Cube;
  return Type == TextureType::Volume ? Dimension::D3 : Dimension::D2;
}

static std::string findSamplerName(const ConstantTable &Names, unsigned Index) {
  for (const NamedConstant &Name : Names.Constants) {
    const unsigned Element = Index - Name.First;
    if (Name.File == RegisterFile::Sampler && Element < Name.Count)
      return Name.Count == 1 ? Name.Name.str()
                             : (Name.Name + "_" + Twine(Element)).str();
  }
  return "";
}

uint8_t Lowering::getCoordinateMask(unsigned Index) const {
  if (isOpen(Index))
    return AllComponents;
  return getDimension(Samplers[Index].Type) == Dimension::D2 ? XY : XYZ;
}

Value *Lowering::getSamplerHandle(unsigned Index) {
  Sampler &S = Samplers[Index];
  if (S.Resource == Unassigned) {
    S.Resource = IF.Resources.size();
    Resource &R = IF.Resources.emplace_back();
    R.Name = findSamplerName(Names, Index);
    R.Descriptor = Descriptor::CombinedImageSampler;
    R.Class = RegisterClass::S;
    R.Register = Index;
    R.Dim = getDimension(S.Type);
  }
  return Lanes.remember(LaneBuilder::Recipe::Handle, nullptr, S.Resource,
                        [&] { return B.createResourceHandle(IF, S.Resource); });
}

Vec4 Lowering::sample(unsigned Index, const Vec4 &Coord, const Level &How) {
  Value *Texture = getSamplerHandle(Index);
  Value *Place = Lanes.gather(Coord, getCoordinateMask(Index));
  llvm::Type *T = withWidth(B.getFloatTy(), NumComponents);
  if (isOpen(Index)) {
    SampleOpenOp::Args Open = {Texture, Place};
    Open.Bias = How.Bias;
    Open.Lod = How.Lod;
    Open.Ddx = How.DdX;
    Open.Ddy = How.DdY;
    return spread(B.createSampleOpen(Open));
  }
  if (How.Lod || How.DdX) {
    SampleLodOp::Args Explicit = {Texture, nullptr, Place};
    Explicit.Lod = How.Lod;
    Explicit.Ddx = How.DdX;
    Explicit.Ddy = How.DdY;
    return spread(B.createSampleLod(T, Explicit));
  }
  SampleOp::Args Implicit = {Texture, nullptr, Place};
  Implicit.Bias = How.Bias;
  return spread(B.createSample(T, Implicit));
}

/// `texld` and its variants, from shader model 2 on.
Vec4 Lowering::lowerLoad(const Instruction &I) {
  const Operand &Source = I.Src[1];
  const uint8_t Mask = getCoordinateMask(Source.Index);
  const bool UsesW = I.op() != Opcode::TexLd && I.op() != Opcode::TexLdD;
  Vec4 Coord = readLanes(I.Src[0], UsesW ? Mask | bit(W) : Mask);
  Level How;
  if (I.op() == Opcode::TexLdP) {
    Coord = spread(divideByW(Coord, Mask), Mask);
  } else if (I.op() == Opcode::TexLdB) {
    How.Bias = Lanes.scalar(Coord[W]);
  } else if (I.op() == Opcode::TexLdL) {
    How.Lod = Lanes.scalar(Coord[W]);
  } else if (I.op() == Opcode::TexLdD) {
    How.DdX = read(I.Src[2], Mask & XYZ);
    How.DdY = read(I.Src[3], Mask & XYZ);
  }
  return swizzle(sample(Source.Index, Coord, How), Source.Swizzle);
}

Value *Lowering::divideByW(const Vec4 &Coord, uint8_t Mask) {
  Value *Dividend = Lanes.gather(Coord, Mask);
  return B.CreateFDiv(Dividend,
                      Lanes.gather(swizzle(Coord, replicate(W)), Mask));
}

void Lowering::lowerKill(const Instruction &I) {
  const uint8_t Mask = Version.is(profiles::PS1) ? XYZ : I.Dst.Mask;
  Vec4 Tested =
      Version.is(profiles::PS11) && I.Dst.file() == RegisterFile::Texture
          ? readTexCoord(I.Dst.Index)
          : readRegister(I.Dst);
  if (I.isPredicated())
    Tested = selectLanes(readLanes(I.Predicate, Mask), Tested,
                         spread(B.getFloat(0)), Mask);
  Value *V = Lanes.gatherDistinct(Tested, Mask);
  Value *Kills = B.CreateFCmpOLT(V, getFloatLike(V, 0));
  if (Kills->getType()->isVectorTy())
    Kills = B.createAny(Kills);
  d3d::createDiscardIf(B, Kills);
}

//===----------------------------------------------------------------------===//
// The texture stages of ps_1_x
//===----------------------------------------------------------------------===//

Value *Lowering::readState(StringRef Name, unsigned Stage, llvm::Type *T) {
  return B.createState(T, IF.getOrAddState((Name + Twine(Stage)).str()));
}

Vec4 Lowering::readTexCoord(unsigned Stage) {
  return IO.read(RegisterFile::Texture, Stage);
}

/// A stage's coordinates, divided by w if the pipeline's state says so.
Vec4 Lowering::project(unsigned Stage) {
  const uint8_t Mask = getCoordinateMask(Stage);
  const Vec4 Coord = readTexCoord(Stage);
  Value *Projects =
      B.CreateIsNotNull(readState("sampler-projection", Stage, B.getInt32Ty()));
  Value *Divided = divideByW(Coord, Mask);
  return spread(B.CreateSelect(Projects, Divided, Lanes.gather(Coord, Mask)),
                Mask);
}

/// Adds the product of the stage's bump matrix and \p Bump to two coordinates.
Value *Lowering::perturb(unsigned Stage, Value *Coord, const Vec4 &Bump) {
  const Vec4 Matrix = spread(readState(
      "bump-matrix", Stage, withWidth(B.getFloatTy(), NumComponents)));
  for (const unsigned Row : {X, Y}) {
    Value *Factors = Lanes.gather(Matrix, XY << 2 * Row);
    Coord = Math.mad(Factors, Lanes.gather(swizzle(Bump, replicate(Row)), XY),
                     Coord);
  }
  return Coord;
}

Vec4 Lowering::lowerBumpMap(const Instruction &I) {
  const unsigned Stage = I.Dst.Index;
  const Vec4 Bump = readLanes(I.Src[0], XYZ);
  Vec4 Coord = project(Stage);
  const Vec4 Moved = spread(perturb(Stage, Lanes.gather(Coord, XY), Bump), XY);
  Coord[X] = Moved[X];
  Coord[Y] = Moved[Y];
  const Vec4 Color = sample(Stage, Coord);
  if (I.op() == Opcode::TexBem)
    return Color;

  const Vec4 Luminance = spread(
      readState("bump-luminance", Stage, withWidth(B.getFloatTy(), 2)), XY);
  Value *Scale = Lanes.scalar(Luminance[X]);
  Value *Bias = Lanes.scalar(Luminance[Y]);
  Value *Factor = Math.mad(Lanes.scalar(Bump[Z]), Scale, Bias);
  Value *Texel = Lanes.gather(Color);
  return spread(Math.mul(Texel, Lanes.splat(Factor, Texel)));
}

Value *Lowering::dotTexCoord(const Instruction &I) {
  Value *Row = Lanes.gather(readTexCoord(I.Dst.Index), XYZ);
  return Math.dot(Row, read(I.Src[0], XYZ));
}

/// The rows of the pad instructions and of \p I, then zeros, and a w of 1.
Vec4 Lowering::finishMatrix(const Instruction &I, unsigned NumRows) {
  MatrixRows.push_back(dotTexCoord(I));
  Vec4 Product = spread(B.getFloat(0));
  Product[W] = {B.getFloat(1)};
  if (MatrixRows.size() != NumRows || I.Dst.Index + 1U < NumRows)
    fail("{0} must follow {1} pad instructions for the stages before it",
         I.Info->Mnemonic, NumRows - 1);
  else
    for (const auto &[C, Row] : llvm::enumerate(MatrixRows))
      Product[C] = {Row};
  MatrixRows.clear();
  return Product;
}

Vec4 Lowering::lowerReflection(const Instruction &I) {
  constexpr unsigned NumRows = 3;
  Vec4 Coord = finishMatrix(I, NumRows);
  if (failed())
    return Coord;
  Vec4 EyeLanes;
  if (I.op() == Opcode::TexM3x3Spec)
    EyeLanes = readLanes(I.Src[1], XYZ);
  else
    for (unsigned C = 0; C != NumRows; ++C)
      EyeLanes[C] = readTexCoord(I.Dst.Index + 1 - NumRows + C)[W];

  // 2 * (N . E) / (N . N) * N - E
  Value *Normal = Lanes.gather(Coord, XYZ);
  Value *Eye = Lanes.gather(EyeLanes, XYZ);
  Value *Twice = B.CreateFMul(Math.dot(Normal, Eye), B.getFloat(2));
  Value *Scale = B.CreateFDiv(Twice, Math.dot(Normal, Normal));
  Value *Along = Math.mul(Normal, Lanes.splat(Scale, Normal));
  const Vec4 Ray = spread(B.CreateFSub(Along, Eye), XYZ);
  return sample(I.Dst.Index, {Ray[X], Ray[Y], Ray[Z], Coord[W]});
}

void Lowering::writeDepth(const Vec4 &Fraction) {
  Value *Dividend = Lanes.scalar(Fraction[X]);
  Value *Depth = divideOrOne(Dividend, Lanes.scalar(Fraction[Y]));
  Regs.write(RegisterFile::Depth, 0, spread(Depth), AllComponents);
}

/// The instructions whose destination names the stage that they work on.
Lowering::Result Lowering::lowerStageOp(const Instruction &I) {
  const unsigned Stage = I.Dst.Index;
  const Lane Zero = {B.getFloat(0)}, One = {B.getFloat(1)};
  auto Whole = [](const Vec4 &V) { return Result{V, AllComponents}; };
  switch (I.op()) {
  case Opcode::Tex:
    return Whole(sample(Stage, project(Stage)));
  case Opcode::TexLdStage:
    return Whole(sample(Stage, readLanes(I.Src[0], getCoordinateMask(Stage))));
  case Opcode::TexCoord: {
    Value *Coord = Lanes.gather(readTexCoord(Stage), XYZ);
    const Vec4 Color = spread(B.createSaturate(Coord), XYZ);
    return Whole({Color[X], Color[Y], Color[Z], One});
  }
  case Opcode::TexReg2AR:
  case Opcode::TexReg2GB:
  case Opcode::TexReg2RGB: {
    const Vec4 S = readLanes(I.Src[0], AllComponents);
    if (I.op() == Opcode::TexReg2AR)
      return Whole(sample(Stage, {S[W], S[X], Zero, One}));
    if (I.op() == Opcode::TexReg2GB)
      return Whole(sample(Stage, {S[Y], S[Z], Zero, One}));
    return Whole(sample(Stage, {S[X], S[Y], S[Z], One}));
  }
  case Opcode::TexBem:
  case Opcode::TexBemL:
    return Whole(lowerBumpMap(I));
  case Opcode::Bem: {
    Value *Coord = read(I.Src[0], XY);
    return {spread(perturb(Stage, Coord, readLanes(I.Src[1], XY)), XY), XY};
  }
  case Opcode::TexDp3:
    return Whole(spread(dotTexCoord(I)));
  case Opcode::TexDp3Tex:
    return Whole(sample(Stage, {Lane{dotTexCoord(I)}, Zero, Zero, One}));
  case Opcode::TexM3x2Pad:
  case Opcode::TexM3x3Pad:
    MatrixRows.push_back(dotTexCoord(I));
    return {};
  case Opcode::TexM3x2Tex:
    return Whole(sample(Stage, finishMatrix(I, 2)));
  case Opcode::TexM3x2Depth:
    writeDepth(finishMatrix(I, 2));
    return {};
  case Opcode::TexM3x3:
    return Whole(finishMatrix(I, 3));
  case Opcode::TexM3x3Tex:
    return Whole(sample(Stage, finishMatrix(I, 3)));
  case Opcode::TexM3x3Spec:
  case Opcode::TexM3x3VSpec:
    return Whole(lowerReflection(I));
  default:
    llvm_unreachable("no other instruction has a stage for its destination");
  }
}

std::optional<Lowering::Result> Lowering::lowerTexture(const Instruction &I) {
  if (I.Info->kind(0) == OperandKind::StageResult)
    return lowerStageOp(I);
  switch (I.op()) {
  case Opcode::TexLd:
  case Opcode::TexLdP:
  case Opcode::TexLdB:
  case Opcode::TexLdL:
  case Opcode::TexLdD:
    return Result{lowerLoad(I), AllComponents};
  case Opcode::TexKill:
    lowerKill(I);
    return Result();
  case Opcode::TexDepth:
    writeDepth(readRegister(I.Dst));
    return Result();
  default:
    return std::nullopt;
  }
}
