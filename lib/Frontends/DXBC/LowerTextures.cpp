//===- LowerTextures.cpp - Lowers accesses to texels ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers DXBC's sampling, gathers, texel accesses and texture queries.
///
//===----------------------------------------------------------------------===//

#include "RegisterFile.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

namespace {

/// One instruction's access to a texture or a typed buffer.
class TextureAccess {
public:
  TextureAccess(RegisterFile &File, const Statement &S, unsigned ViewSource,
                const d3d::Handle &Texture)
      : File(File), Ctx(File.Ctx), B(Ctx.B), Resources(File.Bound.Resources),
        S(S), View(S.source(ViewSource)), NextSource(ViewSource + 1),
        Texture(Texture) {}

  void lower();

private:
  /// The sources that follow the view.
  const Operand &takeSource() { return S.source(NextSource++); }
  bool hasSource() const {
    return S.Info->NumResults + NextSource < S.Operands.size();
  }
  Value *takeFloat() { return File.readScalar(takeSource(), Ctx.F32); }
  Lanes readCoordinates(const Operand &Op, Type *T, unsigned MoreLanes = 0);
  Lanes getImmediateOffset();
  void write(Expected<d3d::Fetched> Result);

  void lowerFiltered();
  void lowerSample(d3d::SampleOperands Ops);
  void lowerGather(d3d::SampleOperands Ops, unsigned Component);
  void lowerLoad();
  void lowerStore();
  void lowerResInfo();

  RegisterFile &File;
  Context &Ctx;
  ShaderBuilder &B;
  d3d::Resources &Resources;
  const Statement &S;
  const Operand &View;
  unsigned NextSource;
  d3d::Handle Texture;
};

} // namespace

/// Writes a vector of two floats, with zeros after it.
static void writePair(RegisterFile &File, const Statement &S,
                      const Operand &View, Value *Pair) {
  ShaderBuilder &B = File.Ctx.B;
  writeFetched(File, S, View, [&](unsigned Lane) {
    return Lane < 2 ? B.createComponent(Pair, Lane) : B.getFloat(0);
  });
}

/// Reads no more than the texture needs. The rest is zero.
Lanes TextureAccess::readCoordinates(const Operand &Op, Type *T,
                                     unsigned MoreLanes) {
  Lanes Values = File.read(
      Op, firstLanes(Resources.getNumCoordinates(Texture)) | MoreLanes, T);
  Value *Zero = Constant::getNullValue(T);
  replace(Values, static_cast<Value *>(nullptr), Zero);
  return Values;
}

Lanes TextureAccess::getImmediateOffset() {
  Lanes Offset;
  Offset.fill(B.getIndex(0));
  for (const unsigned Axis : seq(NumTexelOffsets))
    Offset[Axis] = B.getIndex(S.texelOffset(Axis));
  return Offset;
}

void TextureAccess::write(Expected<d3d::Fetched> Result) {
  if (const std::optional<d3d::Fetched> Texel = Ctx.check(std::move(Result)))
    writeFetched(
        File, S, View,
        [&](unsigned Lane) { return B.createComponent(Texel->Data, Lane); },
        Texel->Status);
}

void TextureAccess::lowerSample(d3d::SampleOperands Ops) {
  Lanes DDX, DDY;
  switch (S.opcode()) {
  case Opcode::SampleB:
  case Opcode::SampleBS:
    Ops.Bias = takeFloat();
    break;
  case Opcode::SampleL:
  case Opcode::SampleLS:
    Ops.Lod = takeFloat();
    break;
  case Opcode::SampleD:
  case Opcode::SampleDS:
    Ops.DDX = DDX = readCoordinates(takeSource(), Ctx.F32);
    Ops.DDY = DDY = readCoordinates(takeSource(), Ctx.F32);
    break;
  case Opcode::SampleCLZ:
  case Opcode::SampleCLZS:
    Ops.Lod = B.getFloat(0);
    [[fallthrough]];
  case Opcode::SampleC:
  case Opcode::SampleCS:
    Ops.Compare = takeFloat();
    break;
  default:
    break;
  }
  if (hasSource())
    Ops.MinLod = takeFloat();
  write(Resources.sample(Ops));
}

void TextureAccess::lowerGather(d3d::SampleOperands Ops, unsigned Component) {
  Lanes Offset;
  if (&View != &S.source(1)) {
    Offset = File.read(S.source(1), firstLanes(2), Ctx.I32);
    Ops.Offset = ArrayRef(Offset).take_front(2);
  }
  if (hasSource())
    Ops.Compare = takeFloat();
  write(Resources.gather(Ops, Component));
}

void TextureAccess::lowerFiltered() {
  const Operand &SamplerOp = takeSource();
  const std::optional<d3d::Handle> Sampler = File.readHandle(SamplerOp, &S);
  if (!Sampler)
    return;
  const Lanes Coord = readCoordinates(S.source(0), Ctx.F32);
  const Lanes Offset = getImmediateOffset();
  d3d::SampleOperands Ops = {Texture, *Sampler, Coord, Offset};
  Ops.WantsStatus = wantsStatus(S);
  if (S.Info->Mnemonic.starts_with(getInfo(Opcode::Gather).Mnemonic))
    return lowerGather(Ops, SamplerOp.Swizzle[0]);
  if (S.opcode() != Opcode::Lod)
    return lowerSample(Ops);
  if (const auto Levels = Ctx.check(Resources.getLevelOfDetail(Ops)))
    writePair(File, S, View, *Levels);
}

void TextureAccess::lowerLoad() {
  constexpr unsigned LevelLane = 3;
  const Resource &R = Resources.get(Texture);
  const bool HasLevel = R.hasTexels() && R.hasLevels();
  const Lanes Coord =
      readCoordinates(S.source(0), Ctx.I32, unsigned{HasLevel} << LevelLane);
  Value *LodOrSample = HasLevel ? Coord[LevelLane] : nullptr;
  if (hasSource())
    LodOrSample = File.readScalar(takeSource(), Ctx.I32);
  write(Resources.loadTexel(Texture, Coord, LodOrSample, getImmediateOffset(),
                            wantsStatus(S)));
}

void TextureAccess::lowerStore() {
  const Lanes Coord = readCoordinates(takeSource(), Ctx.I32);
  const Lanes Texel = File.read(takeSource(), AllComponents, nullptr);
  Ctx.check(Resources.storeTexel(Texture, Coord, Texel));
}

void TextureAccess::lowerResInfo() {
  constexpr unsigned LevelsLane = 3;
  const auto Form = S.get<ResInfoType>(field::ResInfoType);
  const std::optional<Value *> Size = Ctx.check(
      Resources.getTextureSize(Texture, File.readScalar(S.source(0), Ctx.I32)));
  if (!Size)
    return;
  const unsigned Width = getWidth((*Size)->getType());
  const unsigned NumExtents = Width - Resources.get(Texture).Layered;
  writeFetched(File, S, View, [&](unsigned Lane) {
    Value *V = B.getIndex(0);
    if (Lane == LevelsLane)
      V = Resources.getLevelCount(Texture);
    else if (Lane < Width)
      V = B.createComponent(*Size, Lane);
    if (Form == ResInfoType::UInt)
      return V;
    V = B.CreateUIToFP(V, Ctx.F32);
    const bool Invert = Form == ResInfoType::Reciprocal && Lane < NumExtents;
    return Invert ? B.CreateFDiv(B.getFloat(1), V) : V;
  });
}

void TextureAccess::lower() {
  if (S.Info->Operands.contains(to_underlying(OperandKind::Sampler)))
    lowerFiltered();
  else if (S.opcode() == Opcode::StoreTyped)
    lowerStore();
  else if (S.opcode() == Opcode::ResInfo)
    lowerResInfo();
  else
    lowerLoad();
}

/// `sampleinfo` and `samplepos`, which may also ask about the render target.
static void lowerSampleQuery(RegisterFile &File, const Statement &S) {
  Context &Ctx = File.Ctx;
  d3d::Resources &Resources = File.Bound.Resources;
  const Operand &View = S.source(0);
  Value *Count = nullptr;
  if (View.Type == RegisterType::Rasterizer)
    Count = Resources.getRasterizerSampleCount();
  else if (const std::optional<d3d::Handle> Texture = File.readHandle(View, &S))
    Count = Resources.getSampleCount(*Texture);
  else
    return;

  if (S.opcode() == Opcode::SamplePos) {
    Value *Index = File.readScalar(S.source(1), Ctx.I32);
    return writePair(File, S, View, Resources.getSamplePosition(Count, Index));
  }
  if (!S.get(field::SampleInfoIsInteger))
    Count = Ctx.B.CreateUIToFP(Count, Ctx.F32);
  writeFetched(File, S, View, [&](unsigned Lane) {
    return Lane == 0 ? Count : Ctx.B.getIndex(0);
  });
}

void dxbc::lowerTextureAccess(RegisterFile &File, const Statement &S) {
  File.setPrecise(S, AllComponents);
  if (S.opcode() == Opcode::SampleInfo || S.opcode() == Opcode::SamplePos)
    return lowerSampleQuery(File, S);
  const unsigned ViewSource = S.Info->ViewSource;
  if (const auto Texture = File.readHandle(S.source(ViewSource), &S))
    TextureAccess(File, S, ViewSource, *Texture).lower();
}
