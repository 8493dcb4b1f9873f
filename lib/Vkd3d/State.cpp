//===- State.cpp - A client's pipeline state ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the parameters of a request into options.
///
//===----------------------------------------------------------------------===//

#include "State.h"
#include "shaderopt-c/Layout.h"
#include "llvm/ADT/Sequence.h"
#include <climits>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

/// The cases of ParameterName::FogSource.
static constexpr uint32_t OwnFog = 0, OwnFogOrSpecular = 1;

static SmallVector<Parameter, 16> getParameters(const Request &R) {
  if (const auto *Given = find<Parameters>(R))
    return SmallVector<Parameter, 16>(ArrayRef(Given->Items, Given->NumItems));
  SmallVector<Parameter, 16> Widened;
  if (const auto *Given = find<SPIRVTarget>(R))
    for (const ShortParameter &P :
         ArrayRef(Given->Parameters, Given->NumParameters))
      Widened.push_back({P.Name, P.Source, P.Type, {P.Word}});
  return Widened;
}

static std::optional<Parameter> findParameter(const Request &R,
                                              ParameterName Name) {
  for (const Parameter &P : getParameters(R))
    if (P.Name == Name)
      return P;
  return std::nullopt;
}

static bool isFixedAt(const Parameter &P, uint32_t Value) {
  return P.Source == ParameterSource::Fixed && P.Words[0] == Value;
}

bool vkd3d::makesFog(const Request &R, bool HasSpecular) {
  const std::optional<Parameter> P = findParameter(R, ParameterName::FogSource);
  return P && !isFixedAt(*P, OwnFog) &&
         (HasSpecular || !isFixedAt(*P, OwnFogOrSpecular));
}

bool vkd3d::takesFog(const Request &R) {
  const std::optional<Parameter> P = findParameter(R, ParameterName::FogMode);
  return P && !isFixedAt(*P, 0);
}

namespace {
struct StateName {
  const char *Name;
  ParameterType Type;
};
} // namespace

/// In the order of ParameterName.
static constexpr StateName StateNames[] = {
    {nullptr, ParameterType::None},
    {"sample-count", ParameterType::UInt},
    {"alpha-test", ParameterType::UInt},
    {"alpha-ref", ParameterType::Float},
    {"flat-shading", ParameterType::UInt},
    {"clip-planes", ParameterType::UInt},
    {"clip-plane0", ParameterType::Float4},
    {"clip-plane1", ParameterType::Float4},
    {"clip-plane2", ParameterType::Float4},
    {"clip-plane3", ParameterType::Float4},
    {"clip-plane4", ParameterType::Float4},
    {"clip-plane5", ParameterType::Float4},
    {"extra-clip-plane0", ParameterType::Float4},
    {"extra-clip-plane1", ParameterType::Float4},
    {"point-size", ParameterType::Float},
    {"point-size-min", ParameterType::Float},
    {"point-size-max", ParameterType::Float},
    {"point-sprite", ParameterType::UInt},
    {"fog", ParameterType::UInt},
    {"fog-color", ParameterType::Float4},
    {"fog-end", ParameterType::Float},
    {"fog-scale", ParameterType::Float},
    {"fog-source", ParameterType::UInt}};

static Error setParameter(const Parameter &P, const Options &To) {
  const unsigned Number = to_underlying(P.Name);
  if (!Number || Number >= std::size(StateNames))
    return makeError(unsupported("parameter {0} is not known"), Number);
  const auto [Name, Type] = StateNames[Number];
  if (P.Type != Type)
    return makeError(
        unsupported("the parameter for '{0}' cannot have data type {1}"), Name,
        to_underlying(P.Type));
  ShaderOptState State = {};
  switch (P.Source) {
  case ParameterSource::Fixed:
    std::copy_n(P.Words.begin(),
                Type == ParameterType::Float4 ? P.Words.size() : 1, State.Bits);
    // Our fog state has the extra case `off` before those of the client.
    if (P.Name == ParameterName::FogSource)
      ++State.Bits[0];
    break;
  case ParameterSource::Specialized:
    State = {ShaderOptStateSpecialized, {}, P.Words[0]};
    break;
  case ParameterSource::Buffer:
    State = {
        ShaderOptStateHostBuffer, {}, 0, P.Words[0], P.Words[1], P.Words[2]};
    break;
  default:
    return makeError(
        unsupported("the parameter for '{0}' has the unknown type {1}"), Name,
        to_underlying(P.Source));
  }
  return check(ShaderOptSetState(To.get(), Name, &State));
}

static Error setOutputs(const SPIRVTarget &Given, const Options &To) {
  constexpr uint32_t Identity = 0x03020100;
  for (const auto [Index, Swizzle] :
       enumerate(ArrayRef(Given.Swizzles, Given.NumSwizzles))) {
    if (Swizzle == Identity)
      continue;
    std::string Setting = formatv("output-swizzle{0}=", Index);
    for (const unsigned Component : seq(4))
      Setting += "rgba"[Swizzle >> (Component * CHAR_BIT) & 3];
    if (Error E = check(ShaderOptSetOption(To.get(), "state", Setting.c_str())))
      return E;
  }
  return check(Given.DualSource
                   ? ShaderOptSetOption(To.get(), "state", "dual-source=1")
                   : nullptr);
}

Error vkd3d::setState(const Request &R, ShaderOptStage Stage,
                      const Options &To) {
  SmallVector<Parameter, 16> All = getParameters(R);
  // A pixel shader takes its fog from the vertex shader, whatever that used.
  erase_if(All, [&](const Parameter &P) {
    return (P.Name == ParameterName::FogSource &&
            Stage != ShaderOptStageVertex) ||
           (P.Name == ParameterName::FlatShading && R.From != Source::D3DBC);
  });
  if (Stage == ShaderOptStagePixel && takesFog(R))
    All.push_back({ParameterName::FogSource,
                   ParameterSource::Fixed,
                   ParameterType::UInt,
                   {OwnFog}});
  // OpenGL can ask the device. On Vulkan, no client would set our constant.
  if (R.To != Target::GLSL)
    All.push_back({ParameterName::SampleCount,
                   ParameterSource::Fixed,
                   ParameterType::UInt,
                   {1}});
  // The first parameter of a name must win, but the last setting of an option
  // does, so go in reverse.
  for (const Parameter &P : reverse(All))
    if (Error E = setParameter(P, To))
      return E;
  const auto *Given = find<SPIRVTarget>(R);
  return Given ? setOutputs(*Given, To) : Error::success();
}
