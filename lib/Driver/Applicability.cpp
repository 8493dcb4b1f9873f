//===- Applicability.cpp - Options that cannot take effect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks each option against a table of the targets, input formats and stages
/// that it applies to.
///
//===----------------------------------------------------------------------===//

#include "Applicability.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace shaderopt;
using maxwell::Topic;

/// A set of enumerators, with a bit for each.
template <typename... EnumTs> static constexpr unsigned setOf(EnumTs... Cases) {
  return ((1U << to_underlying(Cases)) | ...);
}
static constexpr unsigned Any = ~0U;

static constexpr unsigned Bound =
    setOf(OutputFormat::SPIRV, OutputFormat::GLSL);
static constexpr unsigned Printed =
    setOf(OutputFormat::LLVM, OutputFormat::Bitcode);
static constexpr unsigned Lowered =
    Bound | Printed | setOf(OutputFormat::OpenCL);

// Shader IR may have come from any format.
static constexpr unsigned WithViews =
    setOf(InputFormat::DXBC, InputFormat::DXIL, InputFormat::LLVM);
static constexpr unsigned WithRegisters = WithViews | setOf(InputFormat::D3DBC);
static constexpr unsigned Maxwell = setOf(InputFormat::Maxwell);

static constexpr unsigned Compute = setOf(Stage::Compute);
static constexpr unsigned Graphics =
    setOf(Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry,
          Stage::Pixel, Stage::Amplification, Stage::Mesh);

namespace {
/// An option that is at its default asks for nothing, and so is never given.
struct Row {
  StringLiteral Name;
  bool (*IsGiven)(const TranslateOptions &);
  unsigned Targets, Formats, Stages;
};
} // namespace

template <Topic... Topics> static bool answers(const TranslateOptions &O) {
  return any_of(O.Maxwell.Host.Presets, [](const auto &Preset) {
    return ((Preset.first.About == Topics) || ...);
  });
}

static bool hasBanks(const TranslateOptions &O) {
  return any_of(O.Maxwell.Host.Banks,
                [](const auto &Bank) { return Bank.has_value(); });
}

template <StateKey... Keys> static bool sets(const TranslateOptions &O) {
  return any_of(O.State.getSettings(), [](const auto &Setting) {
    return ((Setting.first.Key == Keys) || ...);
  });
}

static bool setsGraphicsState(const TranslateOptions &O) {
  return any_of(O.State.getSettings(), [](const auto &Setting) {
    return !is_contained({StateKey::TextureScale, StateKey::TextureUnnormalized,
                          StateKey::BufferOffset, StateKey::LateBarriers},
                         Setting.first.Key);
  });
}

static bool namesDriverWorkaround(const TranslateOptions &O) {
  return any_of(O.Workarounds, [](const auto &Switch) {
    return Switch.first < Workaround::ZeroSharedMemory;
  });
}

#define IF(Condition)                                                          \
  [](const TranslateOptions &O) -> bool { return Condition; }

// clang-format off
static constexpr Row Rows[] = {
    {"--env",                      IF(O.Env.has_value()),                    Bound | Printed, Any, Any},
    {"--feature",                  IF(!O.PresentFeatures.empty() || !O.MissingFeatures.empty()), Lowered, Any, Any},
    {"--device",                   IF(O.Device.has_value()),                 Bound | Printed, Any, Any},
    {"--workaround",               IF(!O.Workarounds.empty()),               Lowered, Any, Any},
    {"--workaround for a driver",  namesDriverWorkaround,                    setOf(OutputFormat::GLSL), Any, Any},
    {"-O0, -O2 or -O3",            IF(O.Level != OptLevel::O1),              Lowered, Any, Any},
    {"-g",                         IF(O.DebugLines),                         Lowered, Any, Any},
    {"-passes",                    IF(O.Passes.has_value()),                 Lowered, Any, Any},
    {"--entry",                    IF(!O.Entry.empty()),                     Lowered, Any, Any},
    // A shader without a name is known by that of its output.
    {"--entry",                    IF(!O.Entry.empty() && O.Entry != "main"), Lowered, setOf(InputFormat::DXIL, InputFormat::SPIRV, InputFormat::LLVM), Any},

    {"--shift",                    IF(!O.Bindings.Shifts.empty()),           Bound, WithRegisters, Any},
    {"--bind, --binding-map or --push-constants", IF(!O.Bindings.Rules.empty()), Bound, Any, Any},
    {"--auto-bind",                IF(O.Bindings.FirstAutomatic.has_value()), Bound, Any, Any},
    {"--keep-unused",              IF(O.Bindings.KeepUnused),                Bound, Any, Any},
    {"--raw-buffers",              IF(O.Bindings.TexelReads),                Bound, WithViews, Any},
    {"--counters",                 IF(O.Bindings.TexelCounters),             Bound, WithViews, Any},
    {"--image-format",             IF(!O.Bindings.ImageFormats.empty()),     Bound, Any, Any},
    {"--typed-loads",              IF(O.Bindings.LoadsR32),                  Bound, WithViews, Any},
    {"--range or --push-range",    IF(O.Bindings.hasLayout()),               Bound, WithRegisters, Any},
    {"--place-inputs",             IF(!O.InputPlaces.empty()),               Bound | Printed, Any, Graphics},
    {"--place-outputs",            IF(O.OutputPlaces.has_value()),           Bound | Printed, Any, setOf(Stage::Vertex, Stage::Domain, Stage::Geometry)},
    {"--hull-modes",               IF(O.HullModes.has_value()),              Bound, Any, setOf(Stage::Domain)},
    {"--entry-name",               IF(!O.OutputEntry.Name.empty()),          setOf(OutputFormat::SPIRV) | Printed, Any, Any},
    {"--strip",                    IF(O.OutputEntry.Strip),                  Bound | Printed, Any, Any},
    {"--frag-coord-origin",        IF(O.OutputEntry.FlipFragCoord),          setOf(OutputFormat::GLSL), Any, Graphics},
    {"--for-reading",              IF(O.ForReading),                         setOf(OutputFormat::GLSL), Any, Any},
    {"--zero-shared-memory",       IF(O.ZeroSharedMemory),                   Lowered, Any, Any},
    {"--storage-buffer-alignment", IF(O.Bindings.StorageBufferAlignment > 1), Bound, Any, Any},
    {"--xfb",                      IF(!O.StreamOutput.empty()),              Bound | Printed, Any, Any},
    {"--root-signature",           IF(O.RootSignature.Embedded || O.RootSignature.Global), Lowered, WithViews, Any},
    {"--local-root-signature",     IF(!O.RootSignature.Locals.empty()),      Bound | Printed, WithViews, setOf(Stage::Library)},

    {"--state",                    IF(!O.State.empty()),                     Bound | Printed, Any, Any},
    {"--state",                    setsGraphicsState,                        Bound | Printed, Any, Graphics},
    {"--state for a sampler or a bump map",
     sets<StateKey::SamplerDimension, StateKey::SamplerShadow, StateKey::SamplerProjection,
          StateKey::SamplerDepthBits, StateKey::SamplerGather, StateKey::BumpMatrix, StateKey::BumpLuminance>,
                                                                             Bound | Printed, setOf(InputFormat::D3DBC, InputFormat::LLVM), Graphics},
    {"--flip-y",                   IF(O.ClipSpace.FlipY),                    Bound, Any, Graphics},
    {"--depth-range",              IF(O.ClipSpace.SignedDepth),              Bound, Any, Graphics},
    {"--original",                 IF(!O.Original.empty()),                  Any, setOf(InputFormat::D3DBC, InputFormat::DXBC), Any},
    {"--unchecked",                IF(O.Unchecked),                          setOf(OutputFormat::DXBC, OutputFormat::D3DBC, OutputFormat::Maxwell), Any, Any},
    {"--d3d9-float",               IF(O.D3DBC.Floats != d3dbc::FloatMode::Strict), Lowered, setOf(InputFormat::D3DBC), Any},
    {"--d3d9-software-vertices",   IF(O.D3DBC.SoftwareVertices),             Lowered, setOf(InputFormat::D3DBC), Any},
    {"--nvapi-slot",               IF(O.NVAPISlot.has_value()),              Lowered, setOf(InputFormat::DXBC, InputFormat::DXIL), Any},
    {"--llvm-spirv",               IF(!O.OpenCL.Translator.empty()),         setOf(OutputFormat::OpenCL), Any, Any},

    {"--spec-constant or --freeze-spec-constants", IF(!O.SpecConstants.Values.empty() || O.SpecConstants.Freeze), Lowered, setOf(InputFormat::SPIRV), Any},
  {"--keep-spirv", IF(O.KeepSPIRV.has_value()), setOf(OutputFormat::SPIRV) | Printed, setOf(InputFormat::SPIRV), Any},
  // A listing of Maxwell code shows what these say.
    {"--stage",                    IF(O.Maxwell.IsCompute),                  Any, Maxwell, Compute},
    {"--workgroup-size",           answers<Topic::WorkgroupSize>,            Any, Maxwell, Compute},
    {"--shared-memory",            answers<Topic::SharedMemory>,             Any, Maxwell, Compute},
    {"--local-memory",             answers<Topic::LocalMemory>,              Any, Maxwell, Any},
    {"--constant-data",            hasBanks,                                 Any, Maxwell, Any},
    {"--max-cbuffer-size",         answers<Topic::MaxBankSize>,              Any, Maxwell, Any},
    {"--bound-banks",              answers<Topic::BoundBanks>,               Any, Maxwell, Any},
    {"--texture-bank",             answers<Topic::TextureBank>,              Any, Maxwell, Any},
    {"--texture or --image",       answers<Topic::TextureShape, Topic::TextureType, Topic::TextureCount, Topic::TextureStride, Topic::ImageFormat, Topic::ImageShape>,
                                                                             Any, Maxwell, Any},
    {"--attribute",                answers<Topic::AttributeType>,            Any, Maxwell, Graphics},
    {"--color",                    answers<Topic::ColorType>,                Any, Maxwell, Graphics},
    {"--input-topology",           answers<Topic::InputTopology>,            Any, Maxwell, Graphics},
    {"--tessellation",             answers<Topic::TessellationDomain>,       Any, Maxwell, Graphics},
    {"--global-memory",            answers<Topic::DeviceAddresses>,          Any, Maxwell, Any},
    {"--buffers",                  answers<Topic::Buffer>,                   Any, Maxwell, Any},
    {"--generics",                 answers<Topic::Generics>,                 Any, Maxwell, Graphics},
    {"--lenient",                  IF(O.Maxwell.Host.Lenient),               Any, Maxwell, Any},
    {"--vertex-a",                 IF(O.Maxwell.VertexA.has_value()),        Any, Maxwell, Graphics},
};
// clang-format on

#undef IF

/// The first option that is given but does not apply to \p Case, by \p Column.
template <typename EnumT>
static const Row *findMisfit(const TranslateOptions &O, unsigned Row::*Column,
                             EnumT Case) {
  const Row *Found = find_if(Rows, [&](const Row &R) {
    return !(R.*Column & setOf(Case)) && R.IsGiven(O);
  });
  return Found == std::end(Rows) ? nullptr : Found;
}

template <typename EnumT> static std::string listNames(unsigned Set) {
  SmallVector<StringRef> Names;
  for (; Set; Set &= Set - 1)
    Names.push_back(getName(static_cast<EnumT>(countr_zero(Set))));
  return join(Names, ", ");
}

static Error checkOpenGL(const TranslateOptions &O) {
  if (O.Bindings.FirstAutomatic)
    return makeError(
        wrongUsage("--auto-bind has no effect on OpenGL, where each stage has "
                   "a range of its own; use --shift or --bind"));
  return Error::success();
}

Error shaderopt::checkTarget(const TranslateOptions &O) {
  if (O.Device && O.Env && !includes(O.Device->API, *O.Env))
    return makeError(
        wrongUsage("--env={0} does not suit --device, which has {1}; leave out "
                   "--env, or name a version that the device has"),
        APINames[to_underlying(*O.Env)],
        APINames[to_underlying(O.Device->API)]);
  if (O.Target == OutputFormat::SPIRV && !O.getEnvironment().isVulkan())
    return makeError(
        wrongUsage("--target=spirv needs a Vulkan --env and --device"));
  if (O.OutputEntry.FlipFragCoord &&
      !O.getEnvironment().has(Native::FragCoordOrigin))
    return makeError(
        wrongUsage("only OpenGL lets --frag-coord-origin be chosen; for Vulkan "
                   "and OpenGL ES, use --state=window-origin"));
  if (O.DebugLines && O.OutputEntry.Strip)
    return makeError(wrongUsage(
        "--strip removes the lines that -g adds; leave out one of them"));
  if (O.Reflect && !(Lowered & setOf(O.Target)))
    return makeError(wrongUsage("--target={0} has no reflection"),
                     getName(O.Target));
  if (O.EmitCFG && !(Bound & setOf(O.Target)))
    return makeError(
        wrongUsage("--emit-cfg needs --target=spirv or --target=glsl"));
  if (const Row *R = findMisfit(O, &Row::Targets, O.Target))
    return makeError(
        wrongUsage("{0} has no effect with --target={1}; leave it out, or "
                   "choose a target that takes it: {2}"),
        R->Name, getName(O.Target), listNames<OutputFormat>(R->Targets));
  return O.Target == OutputFormat::GLSL && O.getEnvironment().isOpenGL()
             ? checkOpenGL(O)
             : Error::success();
}

Error shaderopt::checkLinking(const TranslateOptions &O) {
  if (!O.Prev.empty() || !O.Next.empty())
    return makeError(wrongUsage("--link takes the neighbours from the inputs, "
                                "so leave out --prev and --next"));
  if (!((Bound | Printed) & setOf(O.Target)))
    return makeError(wrongUsage("--link has no effect with --target={0}; "
                                "choose a target that takes it: {1}"),
                     getName(O.Target),
                     listNames<OutputFormat>(Bound | Printed));
  return checkTarget(O);
}

static constexpr StringLiteral Advice = "leave it out, or give --mixed-inputs "
                                        "if the options serve other inputs too";

Error shaderopt::checkInputFormat(const TranslateOptions &O,
                                  InputFormat Format) {
  if (const Row *R =
          O.MixedInputs ? nullptr : findMisfit(O, &Row::Formats, Format))
    return makeError(
        wrongUsage("{0} has no effect on {1} input, only on {2}; {3}"), R->Name,
        getName(Format), listNames<InputFormat>(R->Formats), Advice);
  return Error::success();
}

Error shaderopt::checkStage(const TranslateOptions &O, Stage S) {
  if (const Row *R = O.MixedInputs ? nullptr : findMisfit(O, &Row::Stages, S))
    return makeError(wrongUsage("{0} has no effect on a {1} shader; {2}"),
                     R->Name, getEnumName(S), Advice);
  return Error::success();
}

bool shaderopt::canFollow(Stage First, Stage Second) {
  switch (Second) {
  case Stage::Hull:
    return First == Stage::Vertex;
  case Stage::Domain:
    return First == Stage::Hull;
  case Stage::Geometry:
    return First == Stage::Vertex || First == Stage::Domain;
  case Stage::Mesh:
    return First == Stage::Amplification;
  case Stage::Pixel:
    return is_contained(
        {Stage::Vertex, Stage::Domain, Stage::Geometry, Stage::Mesh}, First);
  default:
    return false;
  }
}
