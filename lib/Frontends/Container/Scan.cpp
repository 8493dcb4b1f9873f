//===- Scan.cpp - What bytecode declares ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Fills a scan from the signatures of a container, and prints a scan as JSON.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Scan.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::container;

/// fxc states no system value for a pixel shader's outputs.
static SystemValue getPixelOutput(StringRef Name) {
  return StringSwitch<SystemValue>(Name)
      .CaseLower("sv_target", SystemValue::Target)
      .CaseLower("sv_depth", SystemValue::Depth)
      .CaseLower("sv_coverage", SystemValue::Coverage)
      .CaseLower("sv_depthgreaterequal", SystemValue::DepthGreaterEqual)
      .CaseLower("sv_depthlessequal", SystemValue::DepthLessEqual)
      .CaseLower("sv_stencilref", SystemValue::StencilRef)
      .Default(SystemValue::None);
}

void ShaderScan::addSignature(SignatureKind Kind, const Signature &Stored) {
  const bool IsWritten =
      Kind == SignatureKind::Output ||
      (Kind == SignatureKind::PatchConstant && Stage == Stage::Hull);
  std::vector<ScannedElement> &Elements = Signatures[to_underlying(Kind)];
  Elements.reserve(Stored.Elements.size());
  for (const SignatureElement &E : Stored.Elements) {
    const bool MayLackValue =
        IsWritten && Stage == Stage::Pixel && E.Value == SystemValue::None;
    Elements.push_back(
        {E.Name.str(), E.SemanticIndex, E.Stream,
         MayLackValue ? getPixelOutput(E.Name) : E.Value, E.Type, E.Register,
         E.Mask, uint8_t(IsWritten ? E.Mask & ~E.AccessMask : E.AccessMask),
         E.Precision});
  }
}

Error ShaderScan::readSignatures(const Container &File) {
  for (const SignatureKind Kind : {SignatureKind::Input, SignatureKind::Output,
                                   SignatureKind::PatchConstant}) {
    Expected<Signature> Stored = readSignature(File, Kind);
    if (!Stored)
      return Stored.takeError();
    addSignature(Kind, *Stored);
  }
  return Error::success();
}

void ShaderScan::removeRepeatedPairs() {
  SmallDenseSet<std::pair<uint64_t, uint64_t>, 16> Seen;
  erase_if(Pairs, [&](const ScannedPair &P) {
    // The offset keeps real pairs away from DenseSet's two reserved keys.
    return !Seen.insert(
                    {Make_64(P.TextureSpace, P.Texture),
                     Make_64(P.SamplerSpace, P.Sampler) + (uint64_t(1) << 62)})
                .second;
  });
}

static json::Value toValue(const ScannedResource &R) {
  static constexpr StringLiteral Shapes[] = {
      "none",       "buffer", "1d",        "2d",       "2d_ms",
      "3d",         "cube",   "1d_array",  "2d_array", "2d_ms_array",
      "cube_array", "raw",    "structured"};
  static constexpr StringLiteral Types[] = {"none",  "unorm",  "snorm",
                                            "sint",  "uint",   "float",
                                            "mixed", "double", "continued"};
  return json::Object{{"class", getEnumName(R.Class)},
                      {"space", R.Space},
                      {"register", R.Register},
                      {"count", R.Count},
                      {"shape", Shapes[to_underlying(R.Shape)]},
                      {"type", Types[to_underlying(R.Type)]},
                      {"size", R.Size},
                      {"read", R.Read},
                      {"written", R.Written},
                      {"atomic", R.Atomic},
                      {"counter", R.Counter},
                      {"compares", R.Compares}};
}

static json::Value toValue(const ScannedPair &P) {
  json::Object Pair{{"texture_space", P.TextureSpace}, {"texture", P.Texture}};
  if (P.Sampler != ScannedPair::NoSampler) {
    Pair["sampler_space"] = P.SamplerSpace;
    Pair["sampler"] = P.Sampler;
  }
  return Pair;
}

static json::Value toValue(const ScannedElement &E) {
  return json::Object{{"semantic", json::isUTF8(E.Semantic)
                                       ? E.Semantic
                                       : json::fixUTF8(E.Semantic)},
                      {"index", E.Index},
                      {"stream", E.Stream},
                      {"system_value", to_underlying(E.Value)},
                      {"component_type", to_underlying(E.Type)},
                      {"register", E.Register},
                      {"mask", E.Mask},
                      {"used_mask", E.UsedMask},
                      {"min_precision", to_underlying(E.Precision)}};
}

std::string shaderopt::toJSON(const ShaderScan &S) {
  const auto List = [](const auto &Items) {
    json::Array Values;
    for (const auto &Item : Items)
      Values.push_back(toValue(Item));
    return Values;
  };
  const json::Value Whole =
      json::Object{{"version", 1},
                   {"stage", getEnumName(S.Stage)},
                   {"model", json::Array{S.Major, S.Minor}},
                   {"resources", List(S.Resources)},
                   {"pairs", List(S.Pairs)},
                   {"inputs", List(S.Signatures[0])},
                   {"outputs", List(S.Signatures[1])},
                   {"patch_constants", List(S.Signatures[2])},
                   {"partitioning", S.Partitioning},
                   {"output_primitive", S.OutputPrimitive}};
  return formatv("{0:2}\n", Whole);
}
