//===- Varyings.cpp - Inputs and outputs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ties the input and output registers of a shader to the varyings of its
/// interface.
///
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "Locations.h"
#include "shaderopt/Support/Error.h"

using namespace shaderopt;
using namespace shaderopt::d3dbc;
using Recipe = LaneBuilder::Recipe;

/// What each input register of a vertex shader stood for in Direct3D 8, which
/// had no declarations.
static constexpr Semantic UndeclaredAttributes[NumInputs] = {
    {Usage::Position, 0}, {Usage::BlendWeight, 0}, {Usage::BlendIndices, 0},
    {Usage::Normal, 0},   {Usage::PointSize, 0},   {Usage::Color, 0},
    {Usage::Color, 1},    {Usage::TexCoord, 0},    {Usage::TexCoord, 1},
    {Usage::TexCoord, 2}, {Usage::TexCoord, 3},    {Usage::TexCoord, 4},
    {Usage::TexCoord, 5}, {Usage::TexCoord, 6},    {Usage::TexCoord, 7},
    {Usage::Position, 1},
};

static constexpr Semantic Position = {Usage::Position, 0};

/// All that a pixel shader before model 3 can read. Direct3D 9 lets it do so
/// whatever the vertex shader writes.
static constexpr Semantic CommonVaryings[] = {
    {Usage::Color, 0},    {Usage::Color, 1},    {Usage::TexCoord, 0},
    {Usage::TexCoord, 1}, {Usage::TexCoord, 2}, {Usage::TexCoord, 3},
    {Usage::TexCoord, 4}, {Usage::TexCoord, 5}, {Usage::TexCoord, 6},
    {Usage::TexCoord, 7},
};

bool d3dbc::isOutput(RegisterFile File) {
  return llvm::is_contained({RegisterFile::Output, RegisterFile::Target,
                             RegisterFile::TexCoordOut, RegisterFile::Position,
                             RegisterFile::ColorOut, RegisterFile::Fog,
                             RegisterFile::PointSize, RegisterFile::Depth},
                            File);
}

std::optional<Semantic> d3dbc::getImpliedSemantic(const Profile &Version,
                                                  RegisterFile File,
                                                  unsigned Index) {
  const uint8_t Number = Index;
  switch (File) {
  case RegisterFile::Input:
    if (Version.is(profiles::VS1))
      return UndeclaredAttributes[Index];
    if (Version.is(profiles::PS1 | profiles::PS2))
      return Semantic{Usage::Color, Number};
    return std::nullopt;
  case RegisterFile::Texture:
  case RegisterFile::TexCoordOut:
    return Semantic{Usage::TexCoord, Number};
  case RegisterFile::ColorOut:
  case RegisterFile::Target:
    return Semantic{Usage::Color, Number};
  case RegisterFile::Position:
    return Position;
  case RegisterFile::Fog:
    return Semantic{Usage::Fog};
  case RegisterFile::PointSize:
    return Semantic{Usage::PointSize};
  case RegisterFile::Depth:
    return Semantic{Usage::Depth};
  default:
    return std::nullopt;
  }
}

bool Varyings::exists(RegisterFile File, unsigned Index) const {
  return getImplied(File, Index) ||
         llvm::any_of(isOutput(File) ? Outputs : Inputs,
                      [&](const Port &P) { return P.isIn(File, Index); });
}

/// What the components of an output are that a vertex shader does not write.
Vec4 Varyings::getDefault(Semantic Meaning) {
  const Lane One = {B.getFloat(1)};
  Vec4 Result = spread(B.getFloat(0));
  if (Meaning == Semantic{Usage::Color})
    Result.fill(One);
  else if (Meaning.Use == Usage::Color || Meaning == Position)
    Result[W] = One;
  else if (Meaning.Use == Usage::Fog || Meaning.Use == Usage::PointSize)
    Result[X] = One;
  return Result;
}

Error Varyings::addOutput(const Port &New) {
  for (Port &Old : Outputs) {
    if (!(Old.Meaning == New.Meaning))
      continue;
    if (!Old.isIn(New.File, New.Index))
      return makeError("two output registers have the same semantic");
    Old.Mask |= New.Mask;
    return Error::success();
  }
  Outputs.push_back(New);
  if (Version.is(profiles::Vertex))
    Regs.write(New.File, New.Index, getDefault(New.Meaning), New.Mask);
  return Error::success();
}

Error Varyings::scan(const Instruction &I) {
  if (!I.Dst.Info)
    return Error::success();
  const RegisterFile File = I.Dst.file();
  if (I.op() != Opcode::Dcl) {
    if (File == RegisterFile::Output || !isOutput(File))
      return Error::success();
    return addOutput(
        {File, I.Dst.Index, AllComponents, *getImplied(File, I.Dst.Index)});
  }

  Port New = {File, I.Dst.Index, I.Dst.Mask, I.Meaning, I.Centroid};
  if (File == RegisterFile::Output)
    return addOutput(New);
  if (File != RegisterFile::Input && File != RegisterFile::Texture)
    return Error::success();
  if (Version.is(profiles::PS1 | profiles::PS2))
    New.Meaning = *getImplied(File, New.Index);
  for (const Port &Old : Inputs)
    if (Old.isIn(File, New.Index) &&
        (Old.Mask & New.Mask || Version.is(profiles::Vertex)))
      return makeError("{0} is declared twice", I.Dst.name());
  Inputs.push_back(New);
  return Error::success();
}

unsigned Varyings::addInput(const Port &P) {
  Varying V = makeVarying(P.Meaning);
  if (Version.is(profiles::Vertex)) {
    V.Location = P.Index;
  } else {
    for (const Port &Other : Inputs)
      if (Other.Meaning == P.Meaning && Other.Varying != Unassigned)
        return Other.Varying;
    // Direct3D 9 interpolates colours at the centroid, even without
    // `_centroid`.
    if (P.Centroid || P.Meaning.Use == Usage::Color)
      V.Sampling = Sampling::Centroid;
  }
  IF.Inputs.push_back(std::move(V));
  return IF.Inputs.size() - 1;
}

/// Direct3D 9 has its pixel centres at whole numbers.
Vec4 Varyings::readPixelPosition() {
  const unsigned Input = IF.getOrAddInput(Builtin::FragCoord);
  Value *Coord = Lanes.remember(Recipe::Input, nullptr, Input, [&] {
    return B.createInputLoad(withWidth(B.getFloatTy(), NumComponents), Input,
                             B.getIndex(0), 0, nullptr);
  });
  Vec4 Result = spread(Coord);
  const Vec4 Whole = spread(Lanes.remember(Recipe::Floor, Coord, 0, [&] {
    return B.createMath(llvm::Intrinsic::floor, Coord);
  }));
  Result[X] = Whole[X];
  Result[Y] = Whole[Y];
  return Result;
}

Vec4 Varyings::readPort(Port &P) {
  if (Version.is(profiles::Pixel) && P.Meaning == Position)
    return readPixelPosition();
  // The vertex shader supplies the common ones. Pipeline state may supply fog.
  if (Version.is(profiles::Pixel) && Around.Prev &&
      !llvm::is_contained(CommonVaryings, P.Meaning) &&
      !(P.Meaning == Semantic{Usage::Fog}) &&
      isUnwritten(makeVarying(P.Meaning), Around))
    return getDefault(P.Meaning);
  if (P.Varying == Unassigned)
    P.Varying = addInput(P);
  return spread(Lanes.remember(Recipe::Input, nullptr, P.Varying, [&] {
    return B.createInputLoad(withWidth(B.getFloatTy(), NumComponents),
                             P.Varying, B.getIndex(0), 0, nullptr);
  }));
}

Vec4 Varyings::read(RegisterFile File, unsigned Index) {
  if (File == RegisterFile::PixelPosition)
    return readPixelPosition();
  if (File == RegisterFile::Face) {
    Value *IsFront = B.createBuiltinLoad(IF, Builtin::FrontFacing);
    return spread(B.CreateSelect(IsFront, B.getFloat(1), B.getFloat(-1)));
  }

  // The first declaration also gives the components that none names.
  Vec4 Result;
  for (Port &P : Inputs) {
    if (!P.isIn(File, Index))
      continue;
    const Vec4 Source = readPort(P);
    for (unsigned C = 0; C != NumComponents; ++C)
      if (P.Mask & bit(C) || !Result[C].V)
        Result[C] = Source[C];
  }
  if (Result[X].V)
    return Result;
  Inputs.push_back({File, static_cast<uint16_t>(Index), AllComponents,
                    *getImplied(File, Index)});
  return readPort(Inputs.back());
}

Builtin Varyings::getOutputBuiltin(const Port &P) const {
  if (P.File == RegisterFile::Depth)
    return Builtin::FragDepth;
  if (P.Meaning == Semantic{Usage::PointSize})
    return Builtin::PointSize;
  return P.Meaning == Position ? Builtin::Position : Builtin::None;
}

void Varyings::store(Varying V, Value *Stored) {
  IF.Outputs.push_back(std::move(V));
  B.createOutputStore(IF.Outputs.size() - 1, B.getIndex(0), 0, Stored, nullptr);
}

void Varyings::storePort(const Port &P) {
  Varying V = makeVarying(P.Meaning);
  if (const Builtin Kind = getOutputBuiltin(P); Kind != Builtin::None) {
    Varying Special = Varying::forBuiltin(Kind);
    Special.Semantic = std::move(V.Semantic);
    // Games draw one mesh in several passes, and test for equal depth.
    Special.Invariant = Kind == Builtin::Position;
    V = std::move(Special);
  } else if (P.File == RegisterFile::Target) {
    V.Location = P.Index;
  }

  Vec4 Register = Regs.read(P.File, P.Index);
  // What a declaration leaves out may belong to another semantic.
  if (P.Meaning == Position || P.Meaning.Use == Usage::Color)
    for (unsigned C = 0; C != NumComponents; ++C)
      if (!(P.Mask & bit(C)))
        Register[C] = getDefault(P.Meaning)[C];
  const bool IsScalar = V.Components == 1 || P.File == RegisterFile::Fog;
  Value *Stored = IsScalar ? Lanes.scalar(Register[llvm::countr_zero(P.Mask)])
                           : Lanes.gather(Register);
  if (P.File == RegisterFile::ColorOut || P.File == RegisterFile::Fog ||
      P.File == RegisterFile::Depth)
    Stored = B.createSaturate(Stored);
  if (P.File == RegisterFile::Fog) {
    Vec4 Fog = getDefault(P.Meaning);
    Fog[X] = {Stored};
    Stored = Lanes.gather(Fog);
  }
  store(std::move(V), Stored);
}

void Varyings::storeDefault(Semantic Meaning) {
  Varying V = makeVarying(Meaning);
  if (llvm::none_of(IF.Outputs, [&](const Varying &Output) {
        return Output.Location == V.Location;
      }))
    store(std::move(V), Lanes.gather(getDefault(Meaning)));
}

/// Gives a value to what the next stage may read and this one does not write.
void Varyings::storeMissing() {
  if (Around.Next) {
    for (const Varying &Input : Around.Next->Inputs)
      if (const std::optional<Semantic> Meaning = findInTable(Input))
        storeDefault(*Meaning);
    return;
  }
  // With --unlinked, assume that the pixel shader reads only the texture
  // coordinates that this shader writes.
  for (const Semantic Meaning : CommonVaryings)
    if (Meaning.Use == Usage::Color || !Around.Unlinked)
      storeDefault(Meaning);
}

Error Varyings::finish() {
  if (Version.is(profiles::PS1)) {
    Varying Color = makeVarying({Usage::Color});
    Color.Location = 0;
    store(std::move(Color),
          B.createSaturate(Lanes.gather(Regs.read(RegisterFile::Temp, 0))));
    if (Regs.isWritten(RegisterFile::Depth, 0))
      storePort({RegisterFile::Depth, 0, AllComponents, {Usage::Depth}});
  }
  for (const Port &P : Outputs)
    storePort(P);
  if (Version.is(profiles::Pixel))
    return placeOtherVaryings(IF.Inputs,
                              {Around.Prev, nullptr, Around.Unlinked});

  if (IF.findOutput(Builtin::Position) == Unassigned)
    storePort({RegisterFile::Position, 0, /*Mask=*/0, Position});
  // The pixel shader takes these locations from this shader as it is lowered
  // alone, so nothing that depends on the next stage may move them.
  if (Error E = placeOtherVaryings(IF.Outputs,
                                   {nullptr, Around.Next, Around.Unlinked}))
    return E;
  storeMissing();
  return Error::success();
}
