//===- VerifyInterface.cpp - Checks an interface --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Verifies the varyings, resources, types and modes of an interface, so that
/// every target can declare them validly.
///
//===----------------------------------------------------------------------===//

#include "VerifyInterface.h"
#include "shaderopt/IR/Types.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include <bitset>

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned MaxLocations = 1024;
static constexpr unsigned MaxWorkgroupSize = 65536;
static constexpr unsigned MaxStreams = 4;
static constexpr unsigned MaxDistances = 8;

bool shaderopt::hasBuiltinInput(Stage S, Builtin Kind) {
  auto In = [S](std::initializer_list<Stage> Stages) {
    return is_contained(Stages, S);
  };
  auto Within = [Kind](Builtin First, Builtin Last) {
    return Kind >= First && Kind <= Last;
  };
  const bool TakesVertices = In({Stage::Hull, Stage::Domain, Stage::Geometry});
  const bool Hits = In({Stage::Intersection, Stage::AnyHit, Stage::ClosestHit});
  switch (Kind) {
  case Builtin::None:
    return S <= Stage::Pixel;
  case Builtin::Position:
  case Builtin::PointSize:
    return TakesVertices;
  case Builtin::ClipDistance:
  case Builtin::CullDistance:
    return TakesVertices || S == Stage::Pixel;
  case Builtin::DrawIndex:
    return In({Stage::Vertex, Stage::Amplification, Stage::Mesh});
  case Builtin::ViewIndex:
    return S != Stage::Compute;
  case Builtin::DeviceIndex:
  case Builtin::SubgroupSize:
  case Builtin::SubgroupInvocationId:
    return true;
  case Builtin::PrimitiveId:
    return TakesVertices || Hits || S == Stage::Pixel;
  case Builtin::InvocationId:
    return In({Stage::Hull, Stage::Geometry});
  case Builtin::Layer:
  case Builtin::ViewportIndex:
    return S == Stage::Pixel;
  case Builtin::PatchVertices:
    return In({Stage::Hull, Stage::Domain});
  case Builtin::WorldRayOrigin:
  case Builtin::WorldRayDirection:
  case Builtin::RayTMin:
  case Builtin::RayFlags:
    return Hits || S == Stage::Miss;
  case Builtin::InstanceId:
    // OpenGL has this in place of the instance index.
    return Hits || S == Stage::Vertex;
  case Builtin::HitKind:
  case Builtin::HitTrianglePositions:
    return In({Stage::AnyHit, Stage::ClosestHit});
  default:
    break;
  }
  if (Within(Builtin::VertexIndex, Builtin::BaseInstance))
    return S == Stage::Vertex;
  if (Within(Builtin::TessLevelOuter, Builtin::TessCoord))
    return S == Stage::Domain;
  if (Within(Builtin::FragCoord, Builtin::SampleMask) ||
      Within(Builtin::FullyCovered, Builtin::ShadingRate))
    return S == Stage::Pixel;
  if (Within(Builtin::SubgroupEqMask, Builtin::SubgroupLtMask))
    return true;
  if (Within(Builtin::NumWorkgroups, Builtin::SubgroupId))
    return hasWorkgroup(S);
  if (Within(Builtin::LaunchId, Builtin::LaunchSize))
    return isRayStage(S);
  return Hits && Within(Builtin::ObjectRayOrigin, Builtin::WorldToObject);
}

static bool hasOutput(Stage S, Builtin Kind) {
  const bool MakesVertices = S <= Stage::Geometry || S == Stage::Mesh;
  switch (Kind) {
  case Builtin::None:
    return MakesVertices || S == Stage::Pixel;
  case Builtin::Position:
  case Builtin::PointSize:
  case Builtin::ClipDistance:
  case Builtin::CullDistance:
    return MakesVertices;
  case Builtin::PrimitiveId:
    return S == Stage::Geometry || S == Stage::Mesh;
  case Builtin::Layer:
  case Builtin::ViewportIndex:
    return MakesVertices && S != Stage::Hull;
  case Builtin::PrimitiveShadingRate:
    return MakesVertices && S != Stage::Hull && S != Stage::Domain;
  case Builtin::TessLevelOuter:
  case Builtin::TessLevelInner:
    return S == Stage::Hull;
  case Builtin::SampleMask:
  case Builtin::FragDepth:
  case Builtin::StencilRef:
    return S == Stage::Pixel;
  default:
    return S == Stage::Mesh && Kind >= Builtin::PointIndices &&
           Kind <= Builtin::CullPrimitive;
  }
}

/// Returns what is wrong with the shape of \p V, or null.
static const char *checkVarying(const Varying &V, Stage S, bool IsInput) {
  if (V.isBuiltin()) {
    const Varying Shape = Varying::forBuiltin(V.Builtin, V.Rows);
    if (V.Type != Shape.Type || V.Components != Shape.Components ||
        V.Rows != Shape.Rows || V.Matrix != Shape.Matrix)
      return "it does not have its built-in's type";
    if (Varying::forBuiltin(V.Builtin).Rows &&
        (V.Rows == 0 || V.Rows > MaxDistances))
      return "it needs 1 to 8 rows";
  } else {
    const unsigned Words = V.Components * (getBitWidth(V.Type) == 64 ? 2 : 1);
    if (V.Components < 1 || V.Components > 4 || getBitWidth(V.Type) < 16)
      return "it needs 1 to 4 components of 16 bits or more";
    if (V.Component && (V.Component > 3 || V.Component + Words > 4 ||
                        (Words != V.Components && V.Component % 2)))
      return "its components do not fit its location";
    if (V.Rows > MaxLocations ||
        (V.Location != Unassigned && V.Location >= MaxLocations))
      return "it is past the limit of 1024 locations";
    if (V.Matrix && (V.Rows < 2 || V.Rows > 4 || V.Components < 2 ||
                     !isFloat(V.Type) || V.Component))
      return "a matrix needs 2 to 4 columns of 2 to 4 floats, and must start "
             "at component 0";
  }
  if (V.Rate == Rate::Patch && S != (IsInput ? Stage::Domain : Stage::Hull))
    return "only a hull shader's outputs and a domain shader's inputs can be "
           "per-patch";
  if (V.Rate == Rate::Primitive && S != (IsInput ? Stage::Pixel : Stage::Mesh))
    return "only a mesh shader's outputs and a pixel shader's inputs can be "
           "per-primitive";
  if (V.Stream >= (S == Stage::Geometry && !IsInput ? MaxStreams : 1))
    return "its stream must be 0, or up to 3 for a geometry shader's output";
  if (V.BlendIndex > (S == Stage::Pixel && !IsInput ? 1u : 0u))
    return "its blend index must be 0, or up to 1 for a pixel shader's output";
  if (!IsInput && !hasOutput(S, V.Builtin))
    return "this stage has no such output";
  return nullptr;
}

static Error verifyVaryings(ArrayRef<Varying> Varyings, Stage S, bool IsInput) {
  std::bitset<NumCases<Builtin>> Builtins;
  // The components that are taken, by location and blend source.
  SmallDenseMap<unsigned, uint8_t, 32> Taken;
  auto Claim = [&](const Varying &V) {
    if (V.isBuiltin())
      return !Builtins[unsigned(V.Builtin)] &&
             Builtins.set(unsigned(V.Builtin)).any();
    if (V.Location == Unassigned)
      return true;
    const unsigned Words = V.Components * (getBitWidth(V.Type) == 64 ? 2 : 1);
    // A column of a matrix takes its whole location.
    const unsigned Mask =
        V.Matrix ? ~0u : maskTrailingOnes<unsigned>(Words) << V.Component;
    return all_of(seq(V.getNumLocations()), [&](unsigned I) {
      const unsigned Part = (Words > 4 && I % 2 ? Mask >> 4 : Mask) & 0xf;
      uint8_t &Used = Taken[(V.Location + I) * 2 + V.BlendIndex];
      return !(std::exchange(Used, Used | Part) & Part);
    });
  };
  for (auto [Index, V] : enumerate(Varyings)) {
    const char *Problem = checkVarying(V, S, IsInput);
    if (!Problem && !Claim(V))
      Problem = "it overlaps another";
    if (Problem)
      return makeError("{0} {1} ({2}): {3}", IsInput ? "input" : "output",
                       Index,
                       V.isBuiltin() ? getEnumName(V.Builtin).str()
                                     : V.Semantic + utostr(V.SemanticIndex),
                       Problem);
  }
  return Error::success();
}

static const char *checkTexels(const Resource &R) {
  const bool IsTexelBuffer = R.Descriptor == Descriptor::UniformTexelBuffer ||
                             R.Descriptor == Descriptor::StorageTexelBuffer;
  if (IsTexelBuffer != (R.Dim == Dimension::Buffer) ||
      (R.Descriptor == Descriptor::InputAttachment) !=
          (R.Dim == Dimension::Subpass))
    return "its dimension does not fit its descriptor";
  if (R.Layered && R.Dim != Dimension::D1 && R.Dim != Dimension::D2 &&
      R.Dim != Dimension::Cube)
    return "only 1D, 2D and cube textures can have layers";
  if (R.Multisampled && R.Dim != Dimension::D2 && R.Dim != Dimension::Subpass)
    return "only 2D textures and input attachments can be multisampled";
  const unsigned Bits = getBitWidth(R.TexelType);
  if (Bits != 32 && (Bits != 64 || isFloat(R.TexelType)))
    return "its texels must be 32-bit, or 64-bit integers";
  if (R.Format != ImageFormat::Unknown && getTexelType(R.Format) != R.TexelType)
    return "its format does not match its texel type";
  return nullptr;
}

static const char *checkResource(const Interface &IF, unsigned Index) {
  const Resource &R = IF.Resources[Index];
  auto Absent = [](unsigned I, size_t Size) {
    return I != Unassigned && I >= Size;
  };
  if (Absent(R.AliasOf, Index) || Absent(R.Layout, IF.Types.size()) ||
      Absent(R.View.Layout, IF.Types.size()) ||
      Absent(R.Counter, IF.Resources.size()) ||
      Absent(R.Sampler, IF.Resources.size()))
    return "its layout, counter or sampler is an index that is out of range";
  if (R.IsArray ? !R.hasBinding() : R.Count != 1)
    return "only an array can have a count other than 1, and only a resource "
           "with a binding can be an array";
  if (R.Writable && R.isBuffer() && R.Descriptor != Descriptor::StorageBuffer)
    return "among buffers, only a storage buffer can be writable";
  if (R.Counter != Unassigned &&
      getHandleKind(IF.Resources[R.Counter]) != HandleKind::RWBuffer &&
      IF.Resources[R.Counter].Descriptor != Descriptor::StorageTexelBuffer)
    return "its counter must be a writable storage buffer or a storage texel "
           "buffer";
  return R.hasTexels() ? checkTexels(R) : nullptr;
}

static bool isValidType(const DataType &T, unsigned Index) {
  switch (T.Kind) {
  case DataKind::Numeric:
    return T.Components >= 1 && T.Components <= 4 && T.Columns >= 1 &&
           T.Columns <= 4;
  case DataKind::Array:
    return T.Element < Index;
  case DataKind::Struct:
    return all_of(T.Members,
                  [&](const DataMember &M) { return M.Type < Index; });
  }
  llvm_unreachable("a covered switch");
}

static bool isIntConstant(const Interface &IF, unsigned Index) {
  return Index < IF.SpecConstants.size() &&
         is_contained({ScalarType::U32, ScalarType::I32},
                      IF.SpecConstants[Index].Type);
}

static const char *checkModes(const Interface &IF) {
  const Modes &M = IF.Modes;
  using P = Primitive;
  auto MakesStrips = [&] {
    return is_contained({P::Points, P::Lines, P::Triangles}, M.OutputPrimitive);
  };
  if (is_contained(M.WorkgroupSize, 0u))
    return "the workgroup size must be at least 1 along each axis";
  for (unsigned Index : M.WorkgroupSizeConstants)
    if (Index != Unassigned && !isIntConstant(IF, Index))
      return "a specialized workgroup size must be a 32-bit integer "
             "specialization constant";
  const auto [X, Y, Z] = M.WorkgroupSize;
  if (SaturatingMultiply(SaturatingMultiply(X, Y), Z) > MaxWorkgroupSize)
    return "the workgroup is past the limit of 65536 invocations";
  // If a size is a specialization constant, the host must make it divisible.
  if (count(M.WorkgroupSizeConstants, Unassigned) == 3 &&
      (M.Derivatives == DerivativeGroup::Quads
           ? X % 2 || Y % 2
           : M.Derivatives == DerivativeGroup::Linear && X * Y * Z % 4))
    return "the workgroup does not divide into quads: derivatives need an even "
           "width and height, or in linear mode a multiple of 4 invocations";

  switch (IF.Stage) {
  case Stage::Hull:
    if (M.OutputVertices < 1 || M.OutputVertices > MaxPatchVertices)
      return "a hull shader must output 1 to 32 control points";
    [[fallthrough]];
  case Stage::Domain:
    if (!is_contained({P::None, P::Isolines, P::Triangles, P::Quads},
                      M.InputPrimitive))
      return "the tessellation domain must be isolines, triangles or quads";
    return nullptr;
  case Stage::Geometry:
    if (M.InputPrimitive < P::Points ||
        M.InputPrimitive > P::TrianglesAdjacency)
      return "a geometry shader's input primitive must be points, lines or "
             "triangles";
    if (!M.Invocations)
      return "a geometry shader needs at least one invocation";
    return MakesStrips() ? nullptr
                         : "a geometry shader's output primitive must be "
                           "points, lines or triangles";
  case Stage::Mesh:
    for (const auto &[Indices, Of] :
         {std::pair(Builtin::PointIndices, P::Points),
          std::pair(Builtin::LineIndices, P::Lines),
          std::pair(Builtin::TriangleIndices, P::Triangles)})
      if (M.OutputPrimitive != Of && IF.findOutput(Indices) != Unassigned)
        return "the mesh shader's index output does not match its output "
               "primitive";
    return MakesStrips() ? nullptr
                         : "a mesh shader's output primitive must be points, "
                           "lines or triangles";
  default:
    return nullptr;
  }
}

Error shaderopt::verifyInterface(const Interface &IF) {
  if (IF.Stage == Stage::Library
          ? IF.EntryPoints.empty() ||
                !all_of(IF.EntryPoints,
                        [](const EntryPoint &E) { return isRayStage(E.Stage); })
          : IF.EntryPoints.size() != 1 || IF.EntryPoints[0].Stage != IF.Stage)
    return makeError("a shader needs exactly one entry point, of its own "
                     "stage; a library needs one or more, all for ray tracing");
  if (const char *Problem = checkModes(IF))
    return makeError(Problem);
  if (Error E = verifyVaryings(IF.Inputs, IF.Stage, /*IsInput=*/true))
    return E;
  if (Error E = verifyVaryings(IF.Outputs, IF.Stage, /*IsInput=*/false))
    return E;
  for (auto [Index, R] : enumerate(IF.Resources))
    if (const char *Problem = checkResource(IF, Index))
      return makeError("resource {0} ({1}): {2}", Index, R.getSlot(), Problem);
  for (auto [Index, T] : enumerate(IF.Types))
    if (!isValidType(T, Index))
      return makeError("type {0} has a bad shape or refers to a later type",
                       Index);
  const auto IsDeclared = [](const auto &Item) {
    return Item.Declaration != 0;
  };
  if (IF.SPIRV.Words.empty() &&
      (any_of(IF.Inputs, IsDeclared) || any_of(IF.Outputs, IsDeclared) ||
       any_of(IF.Resources, IsDeclared) ||
       any_of(IF.SpecConstants, IsDeclared)))
    return makeError("the interface names a declaration, but holds no SPIR-V");
  for (const SpecializedArray &Array : IF.SpecializedArrays)
    if (!Array.Scale || !all_of(Array.Constants, [&](unsigned Index) {
          return isIntConstant(IF, Index);
        }))
      return makeError("the length of '{0}' must be a nonzero multiple of "
                       "32-bit integer specialization constants",
                       Array.Variable);
  return Error::success();
}
