//===- Compile.cpp - Compiling for clients --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Validates a compile request, translates its options into ours, and forwards
/// what we do not implement to the system's vkd3d-shader.
///
//===----------------------------------------------------------------------===//

#include "Compile.h"
#include "Layout.h"
#include "State.h"
#include "System.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

using Setting = std::pair<const char *, const char *>;

/// What a client of vkd3d-shader lets its shaders use without saying so.
static constexpr const char *ImpliedFeatures =
    "-all,+clip_distance,+cube_arrays,+cull_distance,+draw_parameters,"
    "+dual_source,+dynamic_indexing,+extended_formats,+gather_offsets,"
    "+geometry,+geometry_streams,+multi_viewport,+multisampled_images,"
    "+pixel_stores,+robust_access,+sample_shading,+stream_output,"
    "+tessellation,+vertex_stores,+write_without_format,+min_lod,+sparse,"
    "+fully_covered";

/// For each number that names an extension.
static constexpr const char *ExtensionFeatures[] = {
    nullptr,
    "+demote",
    "+unbounded_arrays,+non_uniform_indexing",
    "+stencil_export",
    "+output_layer,+output_viewport",
    "+interlock,+sample_interlock"};

static bool isOn(const Request &R, OptionName Name) {
  return findOption(R, Name).value_or(0);
}

static Error checkRequest(const Request &R) {
  if (R.Type != Link::Request)
    return makeError(wrongUsage("the request has structure type {0}"),
                     to_underlying(R.Type));
  for (const Chained *Next = R.Next; Next; Next = Next->Next)
    if (Next->Type > Link::HullModes)
      return makeError(
          unsupported("structure type {0} is not known: this library has the "
                      "interface of vkd3d-shader {1}.{2}"),
          to_underlying(Next->Type), MajorVersion, MinorVersion);
  for (const Option &O : ArrayRef(R.Options, R.NumOptions))
    if (O.Name < OptionName::Strip || O.Name > OptionName::EmptyEffectBuffers)
      return makeError(unsupported("option {0} is not known"),
                       to_underlying(O.Name));
  if (R.From == Source::None || R.From > Source::Texture)
    return makeError(wrongUsage("source type {0} is not known"),
                     to_underlying(R.From));
  // A client may free these after a failure.
  if (auto *Wanted = find<Signatures>(R))
    Wanted->Sides = {};
  return Error::success();
}

static Error checkContainer(const Request &R) {
  return R.From == Source::D3DBC ? Error::success()
                                 : readContainer(R.Input).takeError();
}

/// Options with these settings, which the caller must not change. A client
/// gives the same for most shaders, and parsing them takes a fifth of a
/// translation.
static Expected<const ShaderOptOptions *>
getOptions(const Request &R, ArrayRef<Setting> Settings) {
  constexpr unsigned MaxKept = 16;
  static thread_local StringMap<Options> Kept;
  SmallVector<Setting, 24> All(Settings);
  All.emplace_back("from", R.From == Source::D3DBC  ? "d3dbc"
                           : R.From == Source::DXBC ? "dxbc"
                                                    : "dxil");
  // Games overstate the size of a shader, and vkd3d-shader allows that.
  All.emplace_back("first-shader", "");
  SmallString<1024> Key;
  for (const auto &[Name, Value] : All)
    Key.append({Name, "=", Value, StringRef("", 1)});
  if (const auto Found = Kept.find(Key); Found != Kept.end())
    return Found->second.get();
  Options Made(ShaderOptCreateOptions());
  for (const auto &[Name, Value] : All)
    if (Error E = check(ShaderOptSetOption(Made.get(), Name, Value)))
      return E;
  if (Kept.size() == MaxKept)
    Kept.clear();
  return (Kept[Key] = std::move(Made)).get();
}

static Error addSPIRVSettings(const Request &R,
                              SmallVectorImpl<Setting> &Settings) {
  const SPIRVTarget Given =
      find<SPIRVTarget>(R) ? *find<SPIRVTarget>(R) : SPIRVTarget();
  if (Given.Env > Environment::Vulkan11)
    return makeError(unsupported("SPIR-V environment {0} is not known"),
                     to_underlying(Given.Env));
  if (isOn(R, OptionName::LowerLeftOrigin))
    return makeError(wrongUsage("a lower left origin for the fragment "
                                "coordinate is not possible on Vulkan"));
  Settings.append(
      {{"env", Given.Env == Environment::Vulkan11 ? "vulkan1.1" : "vulkan1.0"},
       {"feature", ImpliedFeatures},
       {"entry-name", Given.EntryPoint ? Given.EntryPoint : "main"}});
  for (const uint32_t Extension :
       ArrayRef(Given.Extensions, Given.NumExtensions)) {
    if (Extension >= std::size(ExtensionFeatures))
      return makeError(unsupported("SPIR-V extension {0} is not known"),
                       Extension);
    if (Extension)
      Settings.emplace_back("feature", ExtensionFeatures[Extension]);
  }
  constexpr unsigned LastWithoutFeatures = 10;
  const uint32_t Features =
      findOption(R, OptionName::Features).value_or(0) |
      (getClientVersion(R) <= LastWithoutFeatures ? HasFloat64 : 0);
  const auto AddIf = [&](bool Condition, const char *Name, const char *Value) {
    if (Condition)
      Settings.emplace_back(Name, Value);
  };
  AddIf(Features & HasInt64, "feature", "+int64");
  AddIf(Features & HasFloat64, "feature", "+float64");
  AddIf(Features & HasWaves, "feature", "+wave");
  AddIf(findOption(R, OptionName::LatePointSize).value_or(1), "feature",
        "+late_point_size");
  AddIf(isOn(R, OptionName::AnyTypedLoads), "feature", "+read_without_format");
  AddIf(isOn(R, OptionName::Strip), "strip", nullptr);
  AddIf(R.To == Target::SPIRVText, "S", nullptr);
  return Error::success();
}

static Expected<const ShaderOptOptions *> getTargetOptions(const Request &R) {
  const bool HasStorageBuffers = isOn(R, OptionName::StorageBuffers);
  SmallVector<Setting, 24> Settings = {
      {"unlinked", nullptr},
      {"mixed-inputs", nullptr},
      {"counters", "texel"},
      {"raw-buffers", HasStorageBuffers ? "texel-reads" : "texel"},
      {"typed-loads", isOn(R, OptionName::AnyTypedLoads) ? "any" : "r32"}};
  if (R.To == Target::GLSL)
    Settings.append({{"target", "glsl"},
                     {"frag-coord-origin",
                      findOption(R, OptionName::LowerLeftOrigin).value_or(1)
                          ? "lower-left"
                          : "upper-left"}});
  else if (Error E = addSPIRVSettings(R, Settings))
    return E;
  return getOptions(R, Settings);
}

/// Sets what depends on the shader's declarations.
static Error setFromScan(const Request &R, const ScannedShader &S,
                         const Options &To) {
  if (isOn(R, OptionName::StorageBuffers))
    for (const ShaderOptScannedResource *One :
         collect(ShaderOptGetScannedResource, S.Scanned))
      if (One->Register.Class == ShaderOptRegisterU && isTypedBuffer(*One))
        return makeError(
            unsupported(
                "u{0} is a typed buffer, which cannot be a storage buffer"),
            One->Register.Index);
  if (bindsAutomatically(R) && R.To != Target::GLSL)
    if (Error E = setAutomaticBindings(S, To))
      return E;
  return setVaryings(R, S, To);
}

static bool needsScan(const Request &R) {
  return R.From == Source::D3DBC || ScannedShader::isWanted(R) ||
         bindsAutomatically(R) || find<VaryingMap>(R) || takesFog(R) ||
         makesFog(R, /*HasSpecular=*/true) ||
         isOn(R, OptionName::StorageBuffers);
}

static Error translate(const Request &R, Call &C, Blob &Output) {
  if (Error E = checkContainer(R))
    return E;
  Expected<const ShaderOptOptions *> Shared = getTargetOptions(R);
  if (!Shared)
    return Shared.takeError();
  const Options To(ShaderOptCopyOptions(*Shared));
  std::optional<ScannedShader> S;
  if (needsScan(R)) {
    if (Error E = ScannedShader::scan(R, *Shared).moveInto(S))
      return E;
    if (Error E = setFromScan(R, *S, To))
      return E;
  }
  FirstError Failure;
  Failure.keep(setState(R, S ? S->Shader->Stage : ShaderOptStageAll, To));
  Failure.keep(setNeighbours(R, To));
  Failure.keep(bindsAutomatically(R) ? Error::success() : setBindings(R, To));
  if (Failure)
    return Failure.get();

  static thread_local const std::unique_ptr<
      ShaderOptTranslator, Disposer<ShaderOptDisposeTranslator>>
      Translator(ShaderOptCreateTranslator());
  Expected<Result> Made = check(ShaderOptTranslate(Translator.get(), To.get(),
                                                   R.Input.Data, R.Input.Size));
  if (!Made)
    return Made.takeError();
  if (ShaderOptGetCompanion(Made->get(), "triangles", nullptr))
    return makeError(
        unsupported("this stage can choose a layer or a viewport only with "
                    "SPV_EXT_shader_viewport_index_layer"));
  for (const char *Warning : collect(ShaderOptGetWarning, *Made))
    C.warn(Warning);
  if (S)
    S->fill(R);
  Output = giveOutput(*Made);
  return Error::success();
}

/// Lets the system's library compile HLSL into \p Bytecode, and gives a request
/// for that.
static Expected<Request> compileHLSL(const Request &R, Call &C,
                                     std::string &Bytecode) {
  const auto *Given = find<HLSLSource>(R);
  if (!Given || !Given->Profile)
    return makeError(wrongUsage("HLSL needs a profile"));
  const bool IsOld = StringRef(Given->Profile).drop_until(isDigit) < "4";
  Request Step = R;
  Step.To = IsOld ? Target::D3DBC : Target::DXBC;
  if (Error E = callSystem("vkd3d_shader_compile", "compiling HLSL", Step, C,
                           Bytecode))
    return E;
  Step.Input = {Bytecode.data(), Bytecode.size()};
  Step.From = IsOld ? Source::D3DBC : Source::DXBC;
  Step.To = R.To;
  return Step;
}

Error vkd3d::compile(const Request &R, Call &C, Blob &Output) {
  if (Error E = checkRequest(R))
    return E;
  if (R.To == Target::None || R.To > Target::Metal)
    return makeError(wrongUsage("target type {0} is not known"),
                     to_underlying(R.To));
  std::string Bytes;
  const auto *Given = find<SPIRVTarget>(R);
  const bool IsForOpenGL = isOwnTarget(R.To) && R.To != Target::GLSL && Given &&
                           Given->Env == Environment::OpenGL45;
  if (isOwnTarget(R.To) && !IsForOpenGL && isBytecode(R.From))
    return translate(R, C, Output);
  if (isOwnTarget(R.To) && !IsForOpenGL && R.From == Source::HLSL) {
    Expected<Request> Step = compileHLSL(R, C, Bytes);
    return Step ? translate(*Step, C, Output) : Step.takeError();
  }
  const std::string What =
      IsForOpenGL ? "SPIR-V for OpenGL"
                  : formatv("target type {0} for source type {1}",
                            to_underlying(R.To), to_underlying(R.From))
                        .str();
  if (Error E = callSystem("vkd3d_shader_compile", What, R, C, Bytes))
    return E;
  if (IsForOpenGL)
    Call::log("warning: SPIR-V for OpenGL is not implemented, so vkd3d's own "
              "library has translated this shader");
  Output = giveBytes(Bytes);
  return Error::success();
}

Error vkd3d::scan(const Request &R, Call &C) {
  if (Error E = checkRequest(R))
    return E;
  if (R.From == Source::HLSL) {
    std::string Bytes;
    Expected<Request> Step = compileHLSL(R, C, Bytes);
    return Step ? scan(*Step, C) : Step.takeError();
  }
  if (!isBytecode(R.From))
    return makeError(wrongUsage("source type {0} cannot be scanned"),
                     to_underlying(R.From));
  if (Error E = checkContainer(R))
    return E;
  Expected<const ShaderOptOptions *> Given = getOptions(R, {});
  if (!Given)
    return Given.takeError();
  Expected<ScannedShader> S = ScannedShader::scan(R, *Given);
  if (S)
    S->fill(R);
  return S.takeError();
}
