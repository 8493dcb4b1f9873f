//===- DeclareVaryings.cpp - Declares signature elements ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which elements are built-ins, and gives the others locations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/D3D/Varyings.h"
#include "shaderopt/Support/Error.h"
#include <numeric>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::d3d;

constexpr unsigned NumRegisters = 32;
constexpr unsigned NumTargets = 8;
constexpr unsigned NumStreams = 4;
constexpr unsigned RegisterWidth = 4;
constexpr unsigned MaxDistances = 8;
constexpr unsigned MaxRows = NumStreams * NumRegisters * RegisterWidth;

static bool isNoPerspective(InterpolationMode Mode) {
  return Mode == InterpolationMode::NoPerspective ||
         Mode == InterpolationMode::NoPerspectiveCentroid ||
         Mode == InterpolationMode::NoPerspectiveSample;
}

Sampling d3d::getSampling(InterpolationMode Mode) {
  switch (Mode) {
  case InterpolationMode::LinearCentroid:
  case InterpolationMode::NoPerspectiveCentroid:
    return Sampling::Centroid;
  case InterpolationMode::LinearSample:
  case InterpolationMode::NoPerspectiveSample:
    return Sampling::Sample;
  default:
    return Sampling::Center;
  }
}

/// What tessellation and geometry shaders can read of each vertex.
static Builtin getVertexBuiltin(SystemValue Value) {
  switch (Value) {
  case SystemValue::Position:
    return Builtin::Position;
  case SystemValue::ClipDistance:
    return Builtin::ClipDistance;
  case SystemValue::CullDistance:
    return Builtin::CullDistance;
  default:
    return Builtin::None;
  }
}

/// What the last stage before the rasterizer says about a primitive.
static Builtin getPrimitiveBuiltin(SystemValue Value, Stage S) {
  switch (Value) {
  case SystemValue::RenderTargetArrayIndex:
    return Builtin::Layer;
  case SystemValue::ViewportArrayIndex:
    return Builtin::ViewportIndex;
  case SystemValue::ShadingRate:
    return S == Stage::Domain ? Builtin::None : Builtin::PrimitiveShadingRate;
  case SystemValue::PrimitiveID:
    return S == Stage::Geometry || S == Stage::Mesh ? Builtin::PrimitiveId
                                                    : Builtin::None;
  case SystemValue::CullPrimitive:
    return S == Stage::Mesh ? Builtin::CullPrimitive : Builtin::None;
  default:
    return Builtin::None;
  }
}

static Builtin getPatchBuiltin(SystemValue Value) {
  switch (Value) {
  case SystemValue::QuadEdgeTessFactor:
  case SystemValue::TriEdgeTessFactor:
  case SystemValue::LineDetailTessFactor:
  case SystemValue::LineDensityTessFactor:
    return Builtin::TessLevelOuter;
  case SystemValue::QuadInsideTessFactor:
  case SystemValue::TriInsideTessFactor:
    return Builtin::TessLevelInner;
  default:
    return Builtin::None;
  }
}

static Builtin getPixelInput(const Element &E) {
  switch (E.Value) {
  case SystemValue::Position:
    return Builtin::FragCoord;
  case SystemValue::RenderTargetArrayIndex:
    return Builtin::Layer;
  case SystemValue::ViewportArrayIndex:
    return Builtin::ViewportIndex;
  case SystemValue::PrimitiveID:
    return Builtin::PrimitiveId;
  case SystemValue::IsFrontFace:
    return Builtin::FrontFacing;
  case SystemValue::SampleIndex:
    return Builtin::SampleId;
  case SystemValue::Coverage:
    return Builtin::SampleMask;
  case SystemValue::InnerCoverage:
    return Builtin::FullyCovered;
  case SystemValue::ShadingRate:
    return Builtin::ShadingRate;
  case SystemValue::Barycentrics:
    return isNoPerspective(E.Mode) ? Builtin::BaryCoordNoPersp
                                   : Builtin::BaryCoord;
  default:
    return getVertexBuiltin(E.Value);
  }
}

static Builtin getPixelOutput(SystemValue Value) {
  switch (Value) {
  case SystemValue::Depth:
  case SystemValue::DepthGreaterEqual:
  case SystemValue::DepthLessEqual:
    return Builtin::FragDepth;
  case SystemValue::Coverage:
    return Builtin::SampleMask;
  case SystemValue::StencilRef:
    return Builtin::StencilRef;
  default:
    return Builtin::None;
  }
}

static Builtin getBuiltin(const Element &E, Stage S) {
  if (E.Kind == SignatureKind::PatchConstant)
    return S == Stage::Mesh ? getPrimitiveBuiltin(E.Value, S)
                            : getPatchBuiltin(E.Value);
  const bool IsInput = E.Kind == SignatureKind::Input;
  if (S == Stage::Pixel)
    return IsInput ? getPixelInput(E) : getPixelOutput(E.Value);
  if (S == Stage::Vertex && IsInput)
    return E.Value == SystemValue::VertexID     ? Builtin::VertexIndex
           : E.Value == SystemValue::InstanceID ? Builtin::InstanceIndex
                                                : Builtin::None;
  if (IsInput && E.Value == SystemValue::PrimitiveID &&
      E.Register >= NumRegisters)
    return Builtin::PrimitiveId;
  const Builtin Kind = getVertexBuiltin(E.Value);
  if (Kind != Builtin::None || IsInput || S == Stage::Hull || S == Stage::Mesh)
    return Kind;
  return getPrimitiveBuiltin(E.Value, S);
}

static bool hasSignature(Stage S, SignatureKind Kind) {
  switch (S) {
  case Stage::Vertex:
  case Stage::Geometry:
  case Stage::Pixel:
    return Kind != SignatureKind::PatchConstant;
  case Stage::Hull:
  case Stage::Domain:
    return true;
  case Stage::Mesh:
    return Kind != SignatureKind::Input;
  default:
    return false;
  }
}

/// Fills in what a built-in and any other varying have alike.
static void describe(Varying &V, const Element &E, Stage S) {
  V.Semantic = E.Name.upper();
  V.SemanticIndex = E.SemanticIndex;
  V.Stream = E.Stream;
  if (E.Kind == SignatureKind::PatchConstant)
    V.Rate = S == Stage::Mesh ? Rate::Primitive : Rate::Patch;
}

unsigned Varyings::add(const Element &E) {
  Row &R = Rows.emplace_back();
  R.Source = E;
  R.IsOutput = E.Kind == SignatureKind::PatchConstant
                   ? IF.Stage != Stage::Domain
                   : E.Kind == SignatureKind::Output;
  return Rows.size() - 1;
}

/// Lays the distances end to end, in the order of their semantic indices.
void Varyings::declareDistances(Row &R, Varying &V) {
  for (const Row &Other : Rows) {
    const Element &E = R.Source, &O = Other.Source;
    if (O.Kind == E.Kind && O.Value == E.Value && O.Stream == E.Stream &&
        std::pair(O.SemanticIndex, &Other) <
            std::pair(E.SemanticIndex, &std::as_const(R)))
      R.FirstRow += O.Width;
  }
  V.Rows = std::max(V.Rows, R.FirstRow + R.Source.Width);
}

Error Varyings::declareBuiltin(Row &R, Builtin Kind) {
  const Element &E = R.Source;
  std::vector<Varying> &List = R.IsOutput ? IF.Outputs : IF.Inputs;
  const bool IsDistance =
      Kind == Builtin::ClipDistance || Kind == Builtin::CullDistance;
  const bool IsFactor =
      Kind == Builtin::TessLevelOuter || Kind == Builtin::TessLevelInner;
  unsigned Index = R.IsOutput ? IF.findOutput(Kind) : IF.findInput(Kind);
  if (Index == Unassigned) {
    Index = List.size();
    describe(List.emplace_back(Varying::forBuiltin(Kind)), E, IF.Stage);
  } else if (R.IsOutput &&
             (List[Index].Stream != E.Stream || (!IsDistance && !IsFactor))) {
    // Only one such output can reach the rasterizer, so a second one becomes an
    // ordinary varying.
    return declareUser(R);
  }
  R.BuiltinIndex = Index;

  Varying &V = List[Index];
  V.Invariant = R.IsOutput && Kind == Builtin::Position;
  if (Kind == Builtin::BaryCoord || Kind == Builtin::BaryCoordNoPersp ||
      (!R.IsOutput && IF.Stage == Stage::Pixel && V.Type == ScalarType::F32 &&
       getSampling(E.Mode) == Sampling::Sample))
    V.Sampling = getSampling(E.Mode);
  if (Kind == Builtin::FragDepth && E.Value != SystemValue::Depth)
    IF.Modes.Depth = E.Value == SystemValue::DepthLessEqual
                         ? DepthBound::Less
                         : DepthBound::Greater;
  bool Fits = E.Width <= V.Components;
  if (IsDistance) {
    V.SemanticIndex = 0;
    declareDistances(R, V);
    Fits = V.Rows <= MaxDistances;
  } else if (IsFactor) {
    V.SemanticIndex = 0;
    R.FirstRow = E.SemanticIndex;
    Fits = Fits && R.FirstRow < V.Rows;
  }
  if (!Fits)
    return makeError(
        "{0}{1} has more components or elements than its system value allows",
        E.Name, E.SemanticIndex);

  // Only the rasterizer gets these as built-ins, and another stage may follow.
  if (R.IsOutput && (IF.Stage == Stage::Vertex || IF.Stage == Stage::Domain) &&
      getVertexBuiltin(E.Value) == Builtin::None && E.Register < NumRegisters)
    return declareUser(R);
  return Error::success();
}

/// The registers of a signature, or of a stream, follow those before it.
unsigned Varyings::getFirstLocation(const Row &R) const {
  const bool IsLater = R.Source.Kind == SignatureKind::PatchConstant;
  if (!IsLater && R.Source.Stream == 0)
    return 0;
  std::array<unsigned, NumStreams> Used = {};
  for (const Row &Other : Rows)
    if (const Element &E = Other.Source;
        Other.IsOutput == R.IsOutput && E.Register < NumRegisters &&
        E.Kind != SignatureKind::PatchConstant &&
        (IsLater || E.Stream < R.Source.Stream))
      Used[E.Stream] = std::max(Used[E.Stream], E.Register + 1);
  return std::accumulate(Used.begin(), Used.end(), 0U);
}

Error Varyings::declareUser(Row &R) {
  const Element &E = R.Source;
  const bool IsTarget = IF.Stage == Stage::Pixel && R.IsOutput;
  if (E.Register >= (IsTarget ? NumTargets : NumRegisters) ||
      E.Column > RegisterWidth - E.Width)
    return makeError("the signature puts {0}{1} in a register or component "
                     "that is out of range",
                     E.Name, E.SemanticIndex);
  std::vector<Varying> &List = R.IsOutput ? IF.Outputs : IF.Inputs;
  R.UserIndex = List.size();
  Varying &V = List.emplace_back();
  describe(V, E, IF.Stage);
  V.Type = isFloat(E.Type)    ? ScalarType::F32
           : isSigned(E.Type) ? ScalarType::I32
                              : ScalarType::U32;
  V.Relaxed = E.Relaxed;
  IF.Promises.RelaxedArithmetic |= E.Relaxed;
  V.Components = E.Width;
  V.Component = E.Column;
  V.Location = getFirstLocation(R) + E.Register;
  if (IF.Stage != Stage::Pixel || R.IsOutput)
    return Error::success();
  if (E.PerVertex) {
    V.Interpolation = Interpolation::PerVertex;
  } else if (E.Mode == InterpolationMode::Constant || !isFloat(E.Type)) {
    V.Interpolation = Interpolation::Flat;
  } else {
    V.Sampling = getSampling(E.Mode);
    if (isNoPerspective(E.Mode))
      V.Interpolation = Interpolation::NoPerspective;
  }
  return Error::success();
}

/// Checks that varyings do not overlap, and makes those that share a location
/// agree in type and interpolation. They all take the type of the first, so
/// that a stage which declares only some of them still matches.
Error Varyings::checkLocations(MutableArrayRef<Varying> List) const {
  struct Location {
    const Varying *First;
    unsigned Taken;
    Interpolation Mode;
    Sampling Place;
    bool NeedsAllBits;
  };
  std::array<Location, size_t{NumStreams} * NumRegisters> Locations = {};
  for (const Varying &V : List) {
    if (V.isBuiltin())
      continue;
    Location &L = Locations[V.Location];
    const unsigned Mask = maskTrailingOnes<unsigned>(V.Components)
                          << V.Component;
    if (L.Taken & Mask)
      return makeError("{0}{1} overlaps another element of the signature",
                       V.Semantic, V.SemanticIndex);
    L.Taken |= Mask;
    L.NeedsAllBits |= !V.Relaxed;
    if (!L.First || V.Component < L.First->Component)
      L.First = &V;
    // An element that the code does not read may have no mode of its own.
    L.Mode = std::max(L.Mode, V.Interpolation);
    L.Place = std::max(L.Place, V.Sampling);
  }
  for (Varying &V : List) {
    if (V.isBuiltin())
      continue;
    const Location &L = Locations[V.Location];
    const bool IsInterpolated = L.Mode == Interpolation::Smooth ||
                                L.Mode == Interpolation::NoPerspective;
    if (L.Mode == Interpolation::NoPerspective && !isFloat(L.First->Type))
      return makeError(
          "{0}{1} is interpolated without perspective, but shares its register "
          "with an integer, which cannot be interpolated",
          V.Semantic, V.SemanticIndex);
    V.Type = L.First->Type;
    V.Relaxed = !L.NeedsAllBits;
    V.Interpolation = L.Mode;
    V.Sampling = IsInterpolated ? L.Place : Sampling::Center;
  }
  return Error::success();
}

Error Varyings::declare() {
  if (Rows.empty())
    return Error::success();
  if (Rows.size() > MaxRows)
    return makeError(pastLimit("the signatures have more than {0} elements"),
                     MaxRows);
  for (const Row &R : Rows) {
    const Element &E = R.Source;
    const bool HasStreams = IF.Stage == Stage::Geometry && R.IsOutput;
    if (!hasSignature(IF.Stage, E.Kind) || E.Width == 0 ||
        E.Width > RegisterWidth || getBitWidth(E.Type) > 32 ||
        E.Stream >= (HasStreams ? NumStreams : 1))
      return makeError("the signature element {1}{2} has a width, type, stream "
                       "or signature that a {0} shader cannot have",
                       getEnumName(IF.Stage), E.Name, E.SemanticIndex);
  }
  const size_t NumOutputs =
      count_if(Rows, [](const Row &R) { return R.IsOutput; });
  IF.Inputs.reserve(Rows.size() - NumOutputs);
  IF.Outputs.reserve(NumOutputs);
  for (Row &R : Rows) {
    const Builtin Kind = getBuiltin(R.Source, IF.Stage);
    if (Error E =
            Kind == Builtin::None ? declareUser(R) : declareBuiltin(R, Kind))
      return E;
  }
  if (Error E = checkLocations(IF.Inputs))
    return E;
  return checkLocations(IF.Outputs);
}
