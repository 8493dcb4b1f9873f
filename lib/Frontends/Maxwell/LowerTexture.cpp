//===- LowerTexture.cpp - Lowers texture instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers sampling, fetches, gathers and queries. All their forms have their
/// operands in one order, and differ in how they spread them over two runs of
/// registers.
///
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "Rounding.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

Value *maxwell::getBoundHandle(Machine &M) {
  constexpr unsigned DriverBank = 2;
  unsigned Bank = M.Host.ask(Topic::TextureBank)
                      .value_or(M.P->Wrapper == Wrapper::None ? DriverBank : 0);
  if (Bank >= NumBanks)
    M.refuse(wrongUsage("--texture-bank is not below {0}"), NumBanks);
  return M.Banks.loadHandle(Bank % NumBanks, M.I[Field::Slot] * 4);
}

namespace {

class TextureLowering {
public:
  explicit TextureLowering(Machine &M);
  void run();
  void writeResults(Value *Result);

private:
  const char *findShapeProblem() const;
  Value *next(Type *T);
  void startSecondRun();
  void readCoordinates();
  void readOperands();
  void readGradientOperands();
  Value *getTexture(Value *SampleOffsets = nullptr);
  Value *getCoordinates();
  Type *getResultType();
  Value *takeStatus(Value *Result);
  Value *sample();
  Value *fetch();
  Value *gather();
  Value *queryLevel();

  Machine &M;
  ShaderBuilder &B;
  Opcode Op;
  Dimension Dim;
  unsigned NumAxes;
  bool Layered, IsShort, IsFetch, IsGather;
  LevelMode Level;

  /// The next register, and how many more come from the first run.
  Field Run = Field::Ra;
  unsigned Position = 0, LeftInRun = ~0u;

  Value *Handle = nullptr, *Layer = nullptr, *Lod = nullptr;
  Value *Reference = nullptr, *Sample = nullptr;
  /// Whether all texels so far were mapped; null if that is not asked.
  Value *Resident = nullptr;
  SmallVector<Value *, 4> Axes, Offsets, Gradients[2];
};

} // namespace

TextureLowering::TextureLowering(Machine &M) : M(M), B(M.B), Op(M.I.opcode()) {
  static constexpr Dimension Dimensions[] = {Dimension::D1, Dimension::D2,
                                             Dimension::D3, Dimension::Cube};
  unsigned Shape = M.I[Field::Shape];
  Dim = Dimensions[Shape / 2];
  NumAxes = std::min(Shape / 2 + 1, 3u);
  Layered = Shape % 2;
  IsShort = M.I.has(Field::Rd2);
  IsFetch = Op == Opcode::TLD || Op == Opcode::TLDS;
  IsGather = Op == Opcode::TLD4 || Op == Opcode::TLD4S;
  if (IsFetch)
    Level = M.I[Field::Level] ? LevelMode::Explicit : LevelMode::Zero;
  else
    Level = M.I.get<LevelMode>(Field::Level);
}

Value *TextureLowering::next(Type *T) {
  if (LeftInRun-- == 0)
    startSecondRun();
  return M.get(Run, T, Position++);
}

void TextureLowering::startSecondRun() {
  Run = Field::Rb;
  Position = 0;
  LeftInRun = ~0u;
}

void TextureLowering::readCoordinates() {
  for (unsigned Axis = 0; Axis != NumAxes; ++Axis)
    Axes.push_back(next(IsFetch ? M.I32 : M.F32));
}

void TextureLowering::readOperands() {
  bool HasLod = Level != LevelMode::Implicit && Level != LevelMode::Zero;
  // The values of the field are the numbers of registers.
  unsigned NumOffsets = M.I[Field::Offsets];
  if (IsShort) {
    unsigned Count = Layered + NumAxes + HasLod + NumOffsets +
                     M.I[Field::Compare] + M.I[Field::Multisample];
    LeftInRun = Count <= 2 || (IsFetch && Layered) ? 1 : 2;
  }
  if (Layered)
    Layer = extractBits(B, next(M.I32), 0, 16);
  readCoordinates();
  if (!IsShort)
    startSecondRun();
  Handle = M.I.has(Field::Slot) ? getBoundHandle(M) : next(M.I32);
  if (HasLod)
    Lod = next(IsFetch ? M.I32 : M.F32);
  while (Offsets.size() != NumOffsets)
    Offsets.push_back(next(M.I32));
  if (M.I[Field::Compare])
    Reference = next(M.F32);
  if (M.I[Field::Multisample])
    Sample = next(M.I32);
}

void TextureLowering::readGradientOperands() {
  Handle = M.I.has(Field::Slot) ? getBoundHandle(M) : next(M.I32);
  readCoordinates();
  Value *Packed = Layered || M.I[Field::Offsets] ? next(M.I32) : nullptr;
  if (Layered)
    Layer = extractBits(B, Packed, 0, 16);
  if (M.I[Field::Offsets])
    Offsets.push_back(B.CreateLShr(Packed, 16));
  startSecondRun();
  for (unsigned Index = 0; Index != 2 * NumAxes; ++Index)
    Gradients[Index % 2].push_back(next(M.F32));
}

Value *TextureLowering::getTexture(Value *SampleOffsets) {
  return B.createMaxwellTexture(Handle, SampleOffsets, Dim, Layered, Sample,
                                M.I.Address);
}

Value *TextureLowering::getCoordinates() {
  SmallVector<Value *, 4> All(Axes);
  if (Layer)
    All.push_back(IsFetch ? Layer : B.CreateUIToFP(Layer, M.F32));
  return B.createVector(All);
}

Type *TextureLowering::getResultType() {
  Type *T = Reference && !IsGather ? M.F32 : withWidth(M.F32, 4);
  return Resident ? StructType::get(T, M.I32) : T;
}

Value *TextureLowering::takeStatus(Value *Result) {
  if (!Resident)
    return Result;
  Resident = B.CreateAnd(Resident,
                         B.createIsResident(B.CreateExtractValue(Result, 1)));
  return B.CreateExtractValue(Result, 0);
}

Value *TextureLowering::sample() {
  Value *Texture = getTexture(Offsets.empty() ? nullptr : Offsets.front());
  Value *Coord = getCoordinates();
  bool IsImplicit = Op != Opcode::TXD && hasImplicitLevel(Level);
  if (IsImplicit && M.IF.Stage == Stage::Pixel)
    return B.createSample(getResultType(), Texture, nullptr, Coord, Reference,
                          Lod);
  // Code for gradients that TXD cannot take arranges them across a quad.
  if (IsImplicit && M.HasQuadSections && M.IF.Stage == Stage::Compute && !Lod)
    for (Value *Axis : Axes) {
      Value *Origin = B.createQuadRead(Axis, 0);
      for (unsigned Lane : {1, 2})
        Gradients[Lane - 1].push_back(
            B.CreateFSub(B.createQuadRead(Axis, Lane), Origin));
    }

  SampleLodOp::Args Args = {Texture, nullptr, Coord, Reference};
  if (Gradients[0].empty()) {
    Args.Lod = Lod ? Lod : B.getFloat(0);
  } else {
    Args.Ddx = B.createVector(Gradients[0]);
    Args.Ddy = B.createVector(Gradients[1]);
  }
  return B.createSampleLod(getResultType(), Args);
}

Value *TextureLowering::fetch() {
  for (unsigned Axis = 0; Axis != NumAxes && !Offsets.empty(); ++Axis)
    Axes[Axis] = B.CreateAdd(
        Axes[Axis], extractBits(B, Offsets.front(), Axis * TexelOffsetBits,
                                TexelOffsetBits, /*Signed=*/true));
  if (!Lod)
    Lod = M.number(0);
  Value *Texture = getTexture();
  return B.createTexelLoad(getResultType(), Texture, getCoordinates(),
                           Sample ? nullptr : Lod, Sample);
}

Value *TextureLowering::gather() {
  Value *Texture = getTexture(), *Coord = getCoordinates();
  // Each offset has six bits of a byte, and two bytes are a pair.
  auto Gather = [&](unsigned Pair) {
    Value *Offset = nullptr;
    if (!Offsets.empty()) {
      auto Read = [&](unsigned Axis) {
        return extractBits(B, Offsets[Pair / 2], Pair % 2 * 16 + Axis * 8, 6,
                           /*Signed=*/true);
      };
      Offset = B.createVector({Read(0), Read(1)});
    }
    return takeStatus(B.createGather(getResultType(), Texture, nullptr, Coord,
                                     Reference ? 0 : M.I[Field::Channel],
                                     Reference, Offset));
  };
  if (M.I.get<OffsetMode>(Field::Offsets) != OffsetMode::PerTexel)
    return Gather(0);
  // A gather's last component is the texel at the offset itself.
  SmallVector<Value *, 4> Texels;
  for (unsigned Pair = 0; Pair != 4; ++Pair)
    Texels.push_back(B.createComponent(Gather(Pair), 3));
  return B.createVector(Texels);
}

Value *TextureLowering::queryLevel() {
  SmallVector<Value *, 4> Results(4, M.number(0));
  if (M.IF.Stage == Stage::Pixel) {
    Value *Texture = getTexture();
    Value *Levels = B.createTextureLod(Texture, nullptr, B.createVector(Axes));
    // The unclamped level comes first, and both have 8 bits of fraction.
    for (unsigned Index : {0, 1}) {
      Value *Scaled =
          B.CreateFMul(B.createComponent(Levels, 1 - Index), B.getFloat(256));
      Results[Index] = saturateInteger(
          B, B.createSaturatingCast(Scaled, M.I32, true), true, 16, true);
    }
  }
  return B.createVector(Results);
}

/// The components that the instruction writes, in order.
static unsigned getResultMask(const MachineInst &I) {
  static constexpr uint8_t Few[] = {1, 2, 4, 8, 3, 9, 10, 12};
  static constexpr uint8_t Many[] = {7, 11, 13, 14, 15};
  if (!I.has(Field::Rd2))
    return I[Field::Mask];
  if (!I.has(Field::Mask))
    return 15;
  return I[Field::Rd2] == RZ ? Few[I[Field::Mask]] : Many[I[Field::Mask]];
}

void TextureLowering::writeResults(Value *Result) {
  SmallVector<Value *, 4> Values;
  for (unsigned Index = 0; Index != 4; ++Index)
    if (getResultMask(M.I) >> Index & 1)
      Values.push_back(B.createComponent(Result, Index));
  bool Packs =
      M.I[Field::Halves] || (M.I.has(Field::Full) && !M.I[Field::Full]);
  for (unsigned Index = 0; Index < Values.size(); Index += Packs ? 2 : 1) {
    Field Dest = IsShort && Index >= 2 ? Field::Rd2 : Field::Rd;
    if (Packs)
      M.set(Dest, packHalves(B, Values[Index],
                             Index + 1 < Values.size() ? Values[Index + 1]
                                                       : nullptr));
    else
      M.set(Dest, Values[Index], IsShort ? Index % 2 : Index);
  }
}

/// Why the instruction cannot be used with its texture's shape, or null.
const char *TextureLowering::findShapeProblem() const {
  if (Dim == Dimension::D3 && (Layered || M.I[Field::Compare]))
    return "has a 3D texture, which allows no layers and no depth comparison";
  if (Dim == Dimension::Cube && (IsFetch || M.I[Field::Offsets]))
    return "has a cube texture, which allows no texel fetch and no offsets";
  if (IsGather && (Dim == Dimension::D1 || Dim == Dimension::D3))
    return "needs a 2D or cube texture to gather from";
  if (M.I[Field::Multisample] && Dim != Dimension::D2)
    return "needs a 2D texture for a multisampled fetch";
  return nullptr;
}

void TextureLowering::run() {
  if (M.writesPredicate(Field::Pd))
    Resident = B.getTrue();
  if (M.I[Field::Clamp])
    return M.refuseInstruction();
  if (const char *Problem = findShapeProblem())
    return M.refuseInstruction(Problem);

  if (Op == Opcode::TXD)
    readGradientOperands();
  else
    readOperands();
  if (IsFetch)
    writeResults(takeStatus(fetch()));
  else if (IsGather)
    writeResults(gather());
  else if (Op == Opcode::TMML)
    writeResults(queryLevel());
  else
    writeResults(takeStatus(sample()));
  if (Resident)
    M.setPredicate(Field::Pd, B.CreateNot(Resident));
}

void maxwell::lowerTexture(Machine &M) { TextureLowering(M).run(); }

void maxwell::clearTextureResults(Machine &M) {
  TextureLowering(M).writeResults(M.B.getFloat(0));
}

void maxwell::lowerTextureQuery(Machine &M) {
  auto Query = M.I.get<TextureQuery>(Field::Mode);
  if (Query != TextureQuery::Dimensions && Query != TextureQuery::Type)
    return M.refuseInstruction();
  bool IsBound = M.I.has(Field::Slot);
  Value *Handle = IsBound ? getBoundHandle(M) : M.get(Field::Ra, M.I32);
  Value *Lod = M.get(Field::Ra, M.I32, !IsBound);
  auto Ask = [&](unsigned Index) -> Value * {
    if (Query == TextureQuery::Dimensions)
      return M.B.createMaxwellQuery(Handle, Lod, Index, M.I.Address);
    if (Index == 2)
      return M.B.createMaxwellQuery(Handle, Lod, QuerySamples, M.I.Address);
    return M.createMissing(M.number(0),
                           "is supported only for z, the number of samples");
  };
  for (unsigned Index = 0, Written = 0; Index != 4; ++Index)
    if (M.I[Field::Mask] >> Index & 1)
      M.set(Field::Rd, Ask(Index), Written++);
}
