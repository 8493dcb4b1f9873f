//===- Varyings.cpp - Attributes as varyings ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps attribute addresses to built-ins, and assigns locations to all other
/// attributes.
///
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::maxwell;

namespace {

enum StageBit : uint8_t {
  VS = 1 << unsigned(Stage::Vertex),
  HS = 1 << unsigned(Stage::Hull),
  DS = 1 << unsigned(Stage::Domain),
  GS = 1 << unsigned(Stage::Geometry),
  PS = 1 << unsigned(Stage::Pixel),
};

struct BuiltinRange {
  unsigned Start, Words;
  bool IsPatch;
  Builtin Kind;
  /// The stages that have it as an input, and as an output.
  uint8_t In, Out;
};

/// Vectors that become varyings with a location.
struct VectorRange {
  unsigned Start, Vectors;
  bool IsPatch;
  StringLiteral Semantic;
  int FirstLocation, LocationStep;
};

} // namespace

static constexpr BuiltinRange Builtins[] = {
    {OuterLevels, 4, true, Builtin::TessLevelOuter, DS, HS},
    {InnerLevels, 2, true, Builtin::TessLevelInner, DS, HS},
    {PrimitiveIdAttribute, 1, false, Builtin::PrimitiveId, HS | DS | GS | PS,
     GS},
    {LayerAttribute, 1, false, Builtin::Layer, PS, VS | DS | GS},
    {ViewportAttribute, 1, false, Builtin::ViewportIndex, PS, VS | DS | GS},
    {PointSizeAttribute, 1, false, Builtin::PointSize, HS | DS | GS,
     VS | HS | DS | GS},
    {PositionAttribute, 4, false, Builtin::Position, HS | DS | GS,
     VS | HS | DS | GS},
    {PositionAttribute, 4, false, Builtin::FragCoord, PS, 0},
    {ClipDistances, 8, false, Builtin::ClipDistance, HS | DS | GS | PS,
     VS | HS | DS | GS},
    {PointCoordAttribute, 2, false, Builtin::PointCoord, PS, 0},
    {TessCoordAttribute, 2, false, Builtin::TessCoord, DS, 0},
    {InstanceIdAttribute, 1, false, Builtin::InstanceIndex, VS, 0},
    {VertexIdAttribute, 1, false, Builtin::VertexIndex, VS, 0},
    {FrontFacingAttribute, 1, false, Builtin::FrontFacing, PS, 0},
};

// Stages are translated separately, so each attribute has a default location.
// The generic attributes could occupy all locations, so the others get those
// that are least likely to be used.
static constexpr VectorRange Vectors[] = {
    {Generics, NumGenerics, false, "ATTR", 0, 1},
    {FrontColors, 2, false, "COLOR", 16, 1},
    {BackColors, 2, false, "BCOLOR", 18, 1},
    {TexCoords, 10, false, "TEXCOORD", 20, 1},
    {PatchValues, NumPatchValues, true, "PATCH", 31, -1},
};
constexpr unsigned FirstFixedLocation = 16, FogLocation = 30;

SmallVector<unsigned, 8> maxwell::getAddresses(const Varying &V) {
  unsigned Start = 0, Words = 0;
  for (const BuiltinRange &Range : Builtins)
    if (Range.Kind == V.Builtin && !Range.IsPatch) {
      Start = Range.Start;
      Words = V.Rows ? std::min(V.Rows, Range.Words) : Range.Words;
    }
  for (const VectorRange &Range : Vectors)
    if (!V.isBuiltin() && Range.Semantic == V.Semantic && !Range.IsPatch &&
        V.SemanticIndex < Range.Vectors) {
      Start = Range.Start + 16 * V.SemanticIndex;
      Words = 4;
    }
  if (V.Semantic == "FOG")
    return {FogAttribute};
  return map_to_vector<8>(seq(Words),
                          [&](unsigned Word) { return Start + 4 * Word; });
}

bool Varyings::isMapped(AttributePlace Place) const {
  const ProgramHeader &Header = *M.P->Header;
  return Header[Place.IsOutput ? Header.outputField(Place.Address)
                               : Header.inputField(Place.Address)];
}

std::optional<VaryingSlot> Varyings::findBuiltin(AttributePlace Place) {
  for (const BuiltinRange &Range : Builtins) {
    unsigned Word = (Place.Address - Range.Start) / 4;
    if (Word >= Range.Words || Place.IsPatch != Range.IsPatch ||
        !((Place.IsOutput ? Range.Out : Range.In) >> unsigned(M.IF.Stage) & 1))
      continue;
    unsigned Index = Place.IsOutput ? M.IF.getOrAddOutput(Range.Kind)
                                    : M.IF.getOrAddInput(Range.Kind);
    Varying &V = (Place.IsOutput ? M.IF.Outputs : M.IF.Inputs)[Index];
    // The hardware gives two programs with the same code the same position.
    V.Invariant = Place.IsOutput && Range.Kind == Builtin::Position;
    if (!V.Rows)
      return VaryingSlot{Index, 0, Word, Range.Words - Word};
    V.Rows = std::max(V.Rows, Word + 1);
    return VaryingSlot{Index, Word};
  }
  return std::nullopt;
}

/// The header has a mode for each component of a pixel input. This narrows \p V
/// to the run of them that has the mode of \p Place.
void Varyings::setInterpolation(AttributePlace Place, Varying &V) const {
  const ProgramHeader &Header = *M.P->Header;
  unsigned Start = alignDown(Place.Address, 16);
  std::array<unsigned, 4> Modes;
  for (unsigned Index = 0; Index != 4; ++Index) {
    HeaderField F = Header.inputField(Start + 4 * Index);
    Modes[Index] = F.Count == 2 ? Header[F] : ProgramHeader::Perspective;
  }
  // An unused component goes with a neighbour.
  for (unsigned Index : {1, 2, 3})
    Modes[Index] = Modes[Index] ? Modes[Index] : Modes[Index - 1];
  for (unsigned Index : {2, 1, 0})
    Modes[Index] = Modes[Index] ? Modes[Index] : Modes[Index + 1];

  unsigned First = Place.Address % 16 / 4, End = First, Mode = Modes[First];
  while (First && Modes[First - 1] == Mode)
    --First;
  while (End != 4 && Modes[End] == Mode)
    ++End;
  V.Component = First;
  V.Components = End - First;
  if (Mode == ProgramHeader::Flat)
    V.Interpolation = Interpolation::Flat;
  else if (Mode == ProgramHeader::ScreenLinear)
    V.Interpolation = Interpolation::NoPerspective;
  // A sample that is shaded alone is its own centroid.
  if (AtCentroid[Start / 16])
    V.Sampling =
        M.P->PixelModes & PerSample ? Sampling::Sample : Sampling::Centroid;
}

VaryingSlot Varyings::addVector(AttributePlace Place, Varying V) {
  if (M.IF.Stage == Stage::Pixel)
    setInterpolation(Place, V);
  std::vector<Varying> &List = Place.IsOutput ? M.IF.Outputs : M.IF.Inputs;
  auto Same = find_if(List, [&](const Varying &Other) {
    return Other.Location == V.Location && Other.Component == V.Component &&
           Other.Semantic == V.Semantic;
  });
  unsigned Index = Same - List.begin();
  if (Same == List.end()) {
    if (M.IF.Stage == Stage::Vertex && !Place.IsOutput && Place.isGeneric())
      V.Type = toScalarType(M.Host.ask(Topic::AttributeType, V.SemanticIndex));
    List.push_back(V);
  }
  unsigned Component = Place.Address % 16 / 4 - V.Component;
  return VaryingSlot{Index, 0, Component, V.Components - Component};
}

std::optional<VaryingSlot> Varyings::find(AttributePlace Place) {
  if (std::optional<VaryingSlot> Slot = findBuiltin(Place))
    return Slot;
  if (Place.isGeneric() && none_of(seq(4u), [&](unsigned Word) {
        return isMapped({Place.Address / 16 * 16 + 4 * Word, Place.IsOutput});
      }))
    return std::nullopt;
  return findVector(Place);
}

std::optional<VaryingSlot> Varyings::findVector(AttributePlace Place) {
  Varying V;
  if (Place.Address == FogAttribute && !Place.IsPatch) {
    V.Semantic = "FOG";
    V.Location = FogLocation;
    return addVector({0, Place.IsOutput}, V);
  }
  Stage PatchStage = Place.IsOutput ? Stage::Hull : Stage::Domain;
  for (const VectorRange &Range : Vectors) {
    V.SemanticIndex = (Place.Address - Range.Start) / 16;
    if (V.SemanticIndex >= Range.Vectors || Place.IsPatch != Range.IsPatch ||
        (Place.IsPatch && M.IF.Stage != PatchStage))
      continue;
    V.Semantic = Range.Semantic;
    V.Location =
        Range.FirstLocation + int(V.SemanticIndex) * Range.LocationStep;
    V.Rate = Place.IsPatch ? Rate::Patch : Rate::Vertex;
    return addVector(Place, V);
  }
  M.skip(formatv("the {0} stage has no {1}{2} a[{3:x}]",
                 getEnumName(M.IF.Stage), Place.IsPatch ? "patch " : "",
                 Place.IsOutput ? "output" : "input", Place.Address));
  return std::nullopt;
}

void Varyings::declareOutputs() {
  for (unsigned Address = Generics; Address != FrontColors; Address += 16)
    find({Address, /*IsOutput=*/true});
  // A position that is never written has a value all the same.
  const AttributePlace Position = {PositionAttribute, /*IsOutput=*/true};
  if (M.IF.Stage != Stage::Hull || isMapped(Position))
    findBuiltin(Position);
}

static uint32_t getGenerics(ArrayRef<Varying> List) {
  uint32_t Mask = 0;
  for (const Varying &V : List)
    if (V.Semantic == Vectors[0].Semantic && V.SemanticIndex < NumGenerics)
      Mask |= 1u << V.SemanticIndex;
  return Mask;
}

/// Moves a fixed-function attribute to a free location if a generic attribute
/// has its default one. That depends only on which generic attributes exist, so
/// two stages agree if they know the same ones.
Error Varyings::placeFixedFunction(bool IsOutput) {
  std::vector<Varying> &List = IsOutput ? M.IF.Outputs : M.IF.Inputs;
  auto IsFixedFunction = [](const Varying &V) {
    return !V.isBuiltin() && V.Rate == Rate::Vertex &&
           V.Location >= FirstFixedLocation && !getGenerics(V);
  };
  if (any_of(List, IsFixedFunction)) {
    uint32_t Taken = getGenerics(List);
    const Interface *Other = IsOutput ? M.Around.Next : M.Around.Prev;
    if (Answer Given = M.Host.ask(Topic::Generics))
      Taken |= *Given;
    else if (Other)
      Taken |= getGenerics(IsOutput ? Other->Inputs : Other->Outputs);
    else
      for (unsigned Word = 0; Word != 4 * NumGenerics; ++Word)
        Taken |= uint32_t(isMapped({Generics + 4 * Word, IsOutput}))
                 << Word / 4;
    // The usual locations of the others come last.
    SmallVector<unsigned, NumGenerics> Free;
    for (unsigned Step = 1; Step <= NumGenerics; ++Step)
      if (unsigned Location = (FirstFixedLocation - Step) % NumGenerics;
          !(Taken >> Location & 1))
        Free.push_back(Location);
    for (Varying &V : make_filter_range(List, IsFixedFunction)) {
      unsigned Rank =
          popcount((Taken & maskTrailingOnes<uint32_t>(V.Location)) >>
                   FirstFixedLocation);
      if (Taken >> V.Location & 1 && Rank < Free.size())
        V.Location = Free[Rank];
    }
  }
  for (auto [Index, V] : enumerate(List))
    for (const Varying &Other : ArrayRef(List).take_front(Index))
      if (!V.isBuiltin() && V.Location == Other.Location &&
          (V.Semantic != Other.Semantic ||
           V.SemanticIndex != Other.SemanticIndex))
        return makeError(
            unsupported("{0}{1} and {2}{3} both need location {4}"),
            Other.Semantic, Other.SemanticIndex, V.Semantic, V.SemanticIndex,
            V.Location);
  return Error::success();
}

Error Varyings::finish() {
  if (!M.P->Header)
    return Error::success();
  if (M.Around.Next && M.IF.Stage != Stage::Pixel)
    for (const Varying &Wanted : M.Around.Next->Inputs)
      if (auto Addresses = getAddresses(Wanted);
          !Wanted.isBuiltin() && !Addresses.empty())
        findVector({Addresses.front(), /*IsOutput=*/true});
  if (Error E = placeFixedFunction(/*IsOutput=*/false))
    return E;
  return placeFixedFunction(/*IsOutput=*/true);
}

unsigned Varyings::getColorTarget(unsigned Target) {
  std::vector<Varying> &List = M.IF.Outputs;
  auto Same =
      find_if(List, [&](const Varying &V) { return V.Location == Target; });
  if (Same != List.end())
    return Same - List.begin();
  Varying &V = List.emplace_back();
  V.Semantic = "SV_TARGET";
  V.Location = V.SemanticIndex = Target;
  V.Type = toScalarType(M.Host.ask(Topic::ColorType, Target));
  return List.size() - 1;
}
