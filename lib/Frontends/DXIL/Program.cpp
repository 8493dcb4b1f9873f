//===- Program.cpp - What a DXIL module's metadata says -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads dx.shaderModel, dx.entryPoints and dx.resources.
///
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "Fields.h"
#include "shaderopt/IR/NVAPI.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;
using d3d::SystemValue;
using llvm::dxil::ElementType;

namespace {

/// The tags in an entry point's list of properties.
enum class Property : unsigned {
  Flags = 0,
  Geometry = 1,
  Domain = 2,
  Hull = 3,
  NumThreads = 4,
  RayPayloadSize = 6,
  RayAttributeSize = 7,
  Kind = 8,
  Mesh = 9,
  Amplification = 10,
  WaveSize = 11,
  WaveSizeRange = 23,
};

enum ShaderFlag : uint32_t {
  NoRefactoring = 1U << 1,
  EarlyDepthStencil = 1U << 3,
  TypedLoadsOfAnyFormat = 1U << 13,
  NativeLowPrecision = 1U << 23,
};

struct ShaderKind {
  StringLiteral Profile;
  Stage S;
};

} // namespace

/// In the order of DXIL's numbers. The next is a node of a work graph.
static constexpr ShaderKind ShaderKinds[] = {
    {"ps", Stage::Pixel},        {"vs", Stage::Vertex},
    {"gs", Stage::Geometry},     {"hs", Stage::Hull},
    {"ds", Stage::Domain},       {"cs", Stage::Compute},
    {"lib", Stage::Library},     {"", Stage::RayGeneration},
    {"", Stage::Intersection},   {"", Stage::AnyHit},
    {"", Stage::ClosestHit},     {"", Stage::Miss},
    {"", Stage::Callable},       {"ms", Stage::Mesh},
    {"as", Stage::Amplification}};

static constexpr RegisterClass RegisterClasses[] = {
    RegisterClass::T, RegisterClass::U, RegisterClass::B, RegisterClass::S};

static constexpr Primitive Domains[] = {Primitive::None, Primitive::Isolines,
                                        Primitive::Triangles, Primitive::Quads};

constexpr unsigned NewestMinor = 9;
constexpr unsigned MaxSignatureRows = 32;
constexpr unsigned MaxPayloadSize = 1 << 16;

std::optional<RegisterClass>
shaderopt::dxil::getRegisterClass(uint64_t Number) {
  if (Number < std::size(RegisterClasses))
    return RegisterClasses[Number];
  return std::nullopt;
}

ScalarType shaderopt::dxil::getTexelType(uint64_t ComponentType,
                                         bool Has64BitAtomics) {
  switch (static_cast<ElementType>(ComponentType)) {
  case ElementType::I16:
  case ElementType::I32:
  case ElementType::I64:
    return Has64BitAtomics ? ScalarType::I64 : ScalarType::I32;
  case ElementType::F16:
  case ElementType::F32:
  case ElementType::SNormF16:
  case ElementType::UNormF16:
  case ElementType::SNormF32:
  case ElementType::UNormF32:
    return ScalarType::F32;
  default: // A double is two words.
    return Has64BitAtomics ? ScalarType::U64 : ScalarType::U32;
  }
}

static void readViewProperties(Fields Tags, ResourceRange &R) {
  d3d::Declaration &D = R.Declaration;
  using llvm::dxil::ExtPropTags;
  constexpr unsigned ReorderCoherent = 4;
  R.ComponentType = static_cast<unsigned>(ElementType::F32);
  bool Has64BitAtomics = false;
  while (!Tags.empty()) {
    switch (Tags.take()) {
    case to_underlying(ExtPropTags::ElementType):
      R.ComponentType = Tags.take();
      break;
    case to_underlying(ExtPropTags::StructuredBufferStride):
      D.Size = Tags.take();
      break;
    case to_underlying(ExtPropTags::Atomic64Use):
      Has64BitAtomics = Tags.take();
      break;
    case ReorderCoherent:
      D.Coherent |= Tags.take() != 0;
      break;
    default:
      Tags.takeAny();
    }
  }
  D.TexelType = getTexelType(R.ComponentType, Has64BitAtomics);
}

static void readResource(Fields F, RegisterClass Class, ResourceRange &R) {
  d3d::Declaration &D = R.Declaration;
  R.ID = F.take();
  R.Symbol = F.takeValue();
  D.Class = Class;
  D.Name = F.takeString();
  D.Space = F.take();
  D.Register = F.take();
  D.Count = F.take();
  if (Class == RegisterClass::B) {
    D.Size = F.take();
    return;
  }
  if (Class == RegisterClass::S) {
    D.Compares = static_cast<llvm::dxil::SamplerType>(F.take()) ==
                 llvm::dxil::SamplerType::Comparison;
    return;
  }
  D.Kind = static_cast<d3d::ResourceKind>(F.take());
  if (Class == RegisterClass::U) {
    D.Coherent = F.take();
    F.takeAny(); // Whether it has a counter, which its uses show.
    D.Ordered = F.take();
  } else {
    D.NumSamples = F.take();
  }
  readViewProperties(F.takeTuple(), R);
}

/// Drivers recognize accesses to some resources as instructions of their own.
/// The compiler strips the names of those, but not of their types.
static Error findVendorExtensions(const bc::Module &M, Program &P) {
  for (const StringRef Name : make_first_range(M.NamedTypes)) {
    if (Name == "struct.IntelExtensionStruct")
      return makeError(
          unsupported("Intel's vendor extension is not supported"));
    if (Name != "struct.NvShaderExtnStruct")
      continue;
    for (ResourceRange &R : P.Resources)
      if (d3d::Declaration &D = R.Declaration; D.Name.empty() &&
                                               D.Class == RegisterClass::U &&
                                               D.Size == NVAPIStride)
        D.Name = NVAPIName;
  }
  return Error::success();
}

static void readGroupSize(Fields F, Modes &Modes) {
  for (unsigned &Size : Modes.WorkgroupSize)
    Size = F.take();
}

static Error readGeometry(Fields F, Modes &Modes) {
  using P = Primitive;
  // The numbers after these stand for patches of 1 to 32 control points.
  static constexpr P Inputs[] = {
      P::None, P::Points, P::Lines,          P::Triangles,
      P::None, P::None,   P::LinesAdjacency, P::TrianglesAdjacency};
  // A shader that emits nothing has no topology.
  static constexpr P Outputs[] = {P::Points, P::Points,    P::Lines,
                                  P::Lines,  P::Triangles, P::Triangles};
  if (Fields(F).take() >= std::size(Inputs))
    return makeError(
        unsupported("a geometry shader that takes patches is not supported"));
  Modes.InputPrimitive = F.takeFrom(Inputs);
  Modes.OutputVertices = std::max(F.take(), 1U);
  F.takeAny(); // The streams in use.
  Modes.OutputPrimitive = F.takeFrom(Outputs);
  Modes.Invocations = std::max(F.take(), 1U);
  return Error::success();
}

static void readHull(Fields F, Entry &E) {
  // For `pow2`, the compiler's helpers round the factors.
  static constexpr Spacing Spacings[] = {Spacing::None, Spacing::Equal,
                                         Spacing::Equal, Spacing::FractionalOdd,
                                         Spacing::FractionalEven};
  static constexpr std::pair<Primitive, Winding> Outputs[] = {
      {Primitive::None, Winding::None},
      {Primitive::Points, Winding::None},
      {Primitive::None, Winding::None},
      {Primitive::None, Winding::Cw},
      {Primitive::None, Winding::Ccw}};
  E.PatchConstants = F.takeFunction();
  E.Modes.InputVertices = F.take();
  E.Modes.OutputVertices = std::max(F.take(), 1U);
  E.Modes.InputPrimitive = F.takeFrom(Domains);
  E.Partitioning = F.takeBelow(std::size(Spacings));
  E.TessellatorOutput = F.takeBelow(std::size(Outputs));
  E.Modes.Spacing = Spacings[E.Partitioning];
  std::tie(E.Modes.OutputPrimitive, E.Modes.Winding) =
      Outputs[E.TessellatorOutput];
  E.MaxTessFactor = bit_cast<float>(F.take());
}

static void readMesh(Fields F, Entry &E) {
  static constexpr Primitive Outputs[] = {
      Primitive::Triangles, Primitive::Lines, Primitive::Triangles};
  readGroupSize(F.takeTuple(), E.Modes);
  E.Modes.OutputVertices = std::max(F.take(), 1U);
  E.Modes.OutputPrimitives = std::max(F.take(), 1U);
  E.Modes.OutputPrimitive = F.takeFrom(Outputs);
  E.PayloadSize = F.take();
}

static unsigned readWaveSizeRange(Fields F) {
  constexpr unsigned Commonest = 32;
  const unsigned Min = F.take();
  const unsigned Max = std::max(Min, F.take());
  const unsigned Preferred = F.take();
  return Preferred ? Preferred : std::clamp(Commonest, Min, Max);
}

static void readStageProperty(Property Tag, Fields F, Entry &E) {
  switch (Tag) {
  case Property::Hull:
    return readHull(F, E);
  case Property::Domain:
    E.Modes.InputPrimitive = F.takeFrom(Domains);
    E.Modes.InputVertices = F.take();
    return;
  case Property::NumThreads:
    return readGroupSize(F, E.Modes);
  case Property::Mesh:
    return readMesh(F, E);
  case Property::Amplification:
    readGroupSize(F.takeTuple(), E.Modes);
    E.PayloadSize = F.take();
    return;
  case Property::WaveSize:
    E.Modes.WaveSize = F.take();
    return;
  default:
    E.Modes.WaveSize = readWaveSizeRange(F);
  }
}

static Error readProperties(Fields F, Program &P, Entry &E) {
  while (!F.empty()) {
    switch (const auto Tag = static_cast<Property>(F.take())) {
    case Property::Flags: {
      const uint64_t Flags = F.takeWide();
      P.IsPrecise |= (Flags & NoRefactoring) != 0;
      P.LoadsAnyFormat |= (Flags & TypedLoadsOfAnyFormat) != 0;
      P.Has16BitTypes |= (Flags & NativeLowPrecision) != 0;
      E.Modes.EarlyTests = Flags & EarlyDepthStencil;
      break;
    }
    case Property::Kind: {
      const unsigned Kind = F.take();
      if (Kind == std::size(ShaderKinds))
        return makeError(
            unsupported("work graphs are not supported ('{0}' is a node)"),
            E.Name);
      if (Kind > std::size(ShaderKinds))
        return makeError("'{0}' is of unknown shader kind {1}", E.Name, Kind);
      E.Stage = ShaderKinds[Kind].S;
      break;
    }
    case Property::RayPayloadSize:
      E.PayloadSize = F.take();
      break;
    case Property::RayAttributeSize:
      E.AttributeSize = F.take();
      break;
    case Property::Geometry:
      if (Error Failure = readGeometry(F.takeTuple(), E.Modes))
        return Failure;
      break;
    case Property::Domain:
    case Property::Hull:
    case Property::NumThreads:
    case Property::Mesh:
    case Property::Amplification:
    case Property::WaveSize:
    case Property::WaveSizeRange:
      readStageProperty(Tag, F.takeTuple(), E);
      break;
    default:
      F.takeAny();
    }
  }
  if (std::max(E.PayloadSize, E.AttributeSize) > MaxPayloadSize)
    return makeError(pastLimit("'{0}' has a payload of more than {1} bytes"),
                     E.Name, MaxPayloadSize);
  return Error::success();
}

/// Whether the modes keep within Direct3D's limits.
static bool hasValidModes(const Entry &E) {
  constexpr unsigned MaxThreads = 1024, MaxEmittedVertices = 1024,
                     MaxInstances = 32, MaxMeshOutputs = 256;
  const Modes &M = E.Modes;
  uint64_t Threads = 1;
  for (const unsigned Size : M.WorkgroupSize)
    Threads *= std::min(Size, MaxThreads + 1);
  if (Threads == 0 || Threads > MaxThreads ||
      (M.WaveSize &&
       (!isPowerOf2_32(M.WaveSize) || M.WaveSize < llvm::dxil::MinWaveSize ||
        M.WaveSize > llvm::dxil::MaxWaveSize)))
    return false;
  switch (E.Stage) {
  case Stage::Hull:
    if (M.OutputVertices == 0 || M.OutputVertices > MaxPatchVertices)
      return false;
    [[fallthrough]];
  case Stage::Domain:
    return is_contained(
               {Primitive::Isolines, Primitive::Triangles, Primitive::Quads},
               M.InputPrimitive) &&
           M.InputVertices <= MaxPatchVertices;
  case Stage::Geometry:
    return M.InputPrimitive >= Primitive::Points &&
           M.InputPrimitive <= Primitive::TrianglesAdjacency &&
           M.OutputVertices <= MaxEmittedVertices &&
           M.Invocations <= MaxInstances;
  case Stage::Mesh:
    return M.OutputPrimitives != 0 &&
           std::max(M.OutputVertices, M.OutputPrimitives) <= MaxMeshOutputs;
  default:
    return true;
  }
}

static Error readEntry(Fields F, Stage Default, Program &P) {
  Entry E;
  E.Stage = Default;
  E.Body = F.takeFunction();
  E.Name = F.takeString();
  if (E.Name.consume_front("\1?"))
    E.Name = E.Name.split('@').first;
  E.Signatures = F.takeAny();
  F.takeAny(); // The resources, which dx.resources has too.
  if (Error Failure = readProperties(F.takeTuple(), P, E))
    return Failure;
  // A library's first entry has only its flags, and one without a kind is a
  // patch constant function.
  const bool PassesThrough = E.Stage == Stage::Hull && E.PatchConstants;
  if ((!E.Body && !PassesThrough) || E.Stage == Stage::Library)
    return Error::success();
  if (!hasValidModes(E))
    return makeError("'{0}' has a group size, primitive or count that a {1} "
                     "shader cannot have",
                     E.Name, getEnumName(E.Stage));
  P.Entries.push_back(E);
  return Error::success();
}

static Expected<Stage> readShaderModel(const bc::Module &M, Program &P) {
  bool Malformed = false;
  Fields F = Fields(M, M.getNamedNode("dx.shaderModel"), Malformed).takeTuple();
  const StringRef Profile = F.takeString();
  const unsigned Major = F.take();
  P.Minor = F.take();
  const auto *Kind = find_if(
      ShaderKinds, [&](const ShaderKind &K) { return K.Profile == Profile; });
  if (Malformed || Profile.empty() || Kind == std::end(ShaderKinds))
    return makeError("the metadata dx.shaderModel is missing or malformed");
  // An offline library is 6.x, which is written as 6.15.
  constexpr unsigned OfflineMinor = 15;
  if (Major != 6 || (P.Minor > NewestMinor && P.Minor != OfflineMinor))
    return makeError(unsupported("shader model {0}.{1} is not supported"),
                     Major, P.Minor);
  P.IsLibrary = Kind->S == Stage::Library;
  // The compiler's name is optional, so a malformed one is no error.
  P.IsConverted = Fields(M, M.getNamedNode("llvm.ident"), Malformed)
                      .takeTuple()
                      .takeString()
                      .contains("dxbc2dxil");
  return Kind->S;
}

Error shaderopt::dxil::readResources(const bc::Module &M,
                                     SmallVectorImpl<ResourceRange> &Out) {
  bool Malformed = false;
  if (Fields F(M, M.getNamedNode("dx.resources"), Malformed); !F.empty()) {
    Fields Classes = F.takeTuple();
    for (const RegisterClass Class : RegisterClasses)
      for (Fields List = Classes.takeTuple(); !List.empty() && !Malformed;)
        readResource(List.takeTuple(), Class, Out.emplace_back());
  }
  if (Malformed)
    return makeError("the metadata dx.resources is malformed");
  return Error::success();
}

Error shaderopt::dxil::readProgram(const bc::Module &M, Program &P) {
  Expected<Stage> S = readShaderModel(M, P);
  if (!S)
    return S.takeError();

  bool Malformed = false;
  for (Fields F(M, M.getNamedNode("dx.entryPoints"), Malformed); !F.empty();)
    if (Error E = readEntry(F.takeTuple(), *S, P))
      return E;
  if (Malformed || (!P.IsLibrary && P.Entries.size() != 1))
    return makeError("the metadata dx.entryPoints is missing or malformed");

  if (Error E = readResources(M, P.Resources))
    return E;
  return findVendorExtensions(M, P);
}

static void readElement(Fields F, SignatureElement &Out) {
  using S = SystemValue;
  // In the order of DXIL's semantic kinds. Those that have operations of their
  // own are `None`.
  static constexpr S Values[] = {S::None,
                                 S::VertexID,
                                 S::InstanceID,
                                 S::Position,
                                 S::RenderTargetArrayIndex,
                                 S::ViewportArrayIndex,
                                 S::ClipDistance,
                                 S::CullDistance,
                                 S::None,
                                 S::None,
                                 S::PrimitiveID,
                                 S::None,
                                 S::SampleIndex,
                                 S::IsFrontFace,
                                 S::Coverage,
                                 S::InnerCoverage,
                                 S::Target,
                                 S::Depth,
                                 S::DepthLessEqual,
                                 S::DepthGreaterEqual,
                                 S::StencilRef,
                                 S::None,
                                 S::None,
                                 S::None,
                                 S::None,
                                 S::QuadEdgeTessFactor,
                                 S::QuadInsideTessFactor,
                                 S::None,
                                 S::Barycentrics,
                                 S::ShadingRate,
                                 S::CullPrimitive};
  using T = ScalarType;
  // In the order of llvm::dxil::ElementType.
  static constexpr T Types[] = {T::U32, T::Bool, T::I16, T::U16, T::I32,
                                T::U32, T::I64,  T::U64, T::F16, T::F32,
                                T::F64, T::F16,  T::F16, T::F32, T::F32,
                                T::F64, T::F64,  T::U32, T::U32};
  constexpr unsigned StreamTag = 0;

  d3d::Element &E = Out.First;
  E.Name = F.takeString();
  E.Type = F.takeFrom(Types);
  E.Value = F.takeFrom(Values);
  Fields Indices = F.takeTuple();
  E.Mode = static_cast<d3d::InterpolationMode>(F.take());
  for (unsigned Rows = std::min(F.take(), MaxSignatureRows); Rows; --Rows)
    Out.SemanticIndices.push_back(Indices.take());
  E.Width = F.take();
  E.Register = F.take();
  E.Column = F.take();
  for (Fields Tags = F.takeTuple(); !Tags.empty();) {
    if (Tags.take() == StreamTag)
      E.Stream = Tags.take();
    else
      Tags.takeAny();
  }
}

Error shaderopt::dxil::readSignature(
    const bc::Module &M, const Entry &E, d3d::SignatureKind Kind,
    function_ref<void(SignatureElement &)> Visit) {
  bool Malformed = false;
  Fields Lists = Fields(M, E.Signatures, Malformed).takeTuple();
  if (Lists.empty())
    return Error::success();
  for (unsigned I = 0; I != static_cast<unsigned>(Kind); ++I)
    Lists.takeAny();
  unsigned ID = 0;
  for (Fields List = Lists.takeTuple(); !List.empty(); ++ID) {
    Fields F = List.takeTuple();
    Malformed |= F.take() != ID || ID == container::Signature::MaxElements;
    SignatureElement Element;
    Element.First.Kind = Kind;
    readElement(F, Element);
    if (Malformed || Element.SemanticIndices.empty())
      return makeError("element {0} of a signature is malformed", ID);
    Visit(Element);
  }
  return Error::success();
}
