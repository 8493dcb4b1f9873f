//===- Spellings.cpp - The words of a listing -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the tables of the suffixes and keywords in a DXBC listing.
///
//===----------------------------------------------------------------------===//

#include "Spellings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxbc;

// clang-format off
static constexpr Suffix Suffixes[] = {
    {SuffixSet::Test, "z", field::NonZero, 0},
    {SuffixSet::Test, "nz", field::NonZero, 1},
    {SuffixSet::ResInfo, "rcpFloat", field::ResInfoType,
     to_underlying(ResInfoType::Reciprocal)},
    {SuffixSet::ResInfo, "uint", field::ResInfoType,
     to_underlying(ResInfoType::UInt)},
    {SuffixSet::SampleInfo, "uint", field::SampleInfoIsInteger, 1},
    {SuffixSet::Saturate, "sat", field::Saturate, 1},
    {SuffixSet::Sync, "uglobal", field::SyncUAVGlobal, 1},
    {SuffixSet::Sync, "ugroup", field::SyncUAVGroup, 1},
    {SuffixSet::Sync, "g", field::SyncShared, 1},
    {SuffixSet::Sync, "t", field::SyncThreads, 1},
    {SuffixSet::UAV, "glc", field::Coherent, 1},
    {SuffixSet::UAV, "rov", field::RasterOrdered, 1},
    {SuffixSet::UAV, "opc", field::OrderedCounter, 1},
    {SuffixSet::Interface, "dynamicindexed", field::DynamicallyIndexed, 1},
};

static constexpr StringRef Profiles[] = {"ps", "vs", "gs", "hs", "ds", "cs"};

static constexpr StringRef Dimensions[] = {
    "", "buffer", "texture1d", "texture2d", "texture2dms", "texture3d",
    "texturecube", "texture1darray", "texture2darray", "texture2dmsarray",
    "texturecubearray", "raw_buffer", "structured_buffer"};

static constexpr StringRef ReturnTypes[] = {
    "", "unorm", "snorm", "sint", "uint", "float", "mixed", "double",
    "continued", "unused"};

static constexpr StringRef Precisions[] = {
    "def32", "min16f", "min2_8f", "", "min16i", "min16u"};

static constexpr StringRef GlobalFlags[] = {
    "refactoringAllowed", "enableDoublePrecisionFloatOps",
    "forceEarlyDepthStencil", "enableRawAndStructuredBuffers",
    "skipOptimization", "enableMinimumPrecision", "enable11_1DoubleExtensions",
    "enable11_1ShaderExtensions", "allResourcesBound"};

static constexpr StringRef AccessPatterns[] = {
    "immediateIndexed", "dynamicIndexed"};

static constexpr StringRef SamplerModes[] = {
    "mode_default", "mode_comparison", "mode_mono"};

static constexpr StringRef Interpolations[] = {
    "undefined", "constant", "linear", "linear centroid",
    "linear noperspective", "linear noperspective centroid", "linear sample",
    "linear noperspective sample"};

static constexpr StringRef SystemNames[] = {
    "undefined", "position", "clip_distance", "cull_distance",
    "rendertarget_array_index", "viewport_array_index", "vertex_id",
    "primitive_id", "instance_id", "is_front_face", "sampleIndex",
    "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor",
    "finalQuadUeq1EdgeTessFactor", "finalQuadVeq1EdgeTessFactor",
    "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
    "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor",
    "finalTriWeq0EdgeTessFactor", "finalTriInsideTessFactor",
    "finalLineDetailTessFactor", "finalLineDensityTessFactor"};

static constexpr StringRef Primitives[] = {
    "", "point", "line", "triangle", "", "", "lineadj", "triangleadj",
    "patch1", "patch2", "patch3", "patch4", "patch5", "patch6", "patch7",
    "patch8", "patch9", "patch10", "patch11", "patch12", "patch13", "patch14",
    "patch15", "patch16", "patch17", "patch18", "patch19", "patch20", "patch21",
    "patch22", "patch23", "patch24", "patch25", "patch26", "patch27", "patch28",
    "patch29", "patch30", "patch31", "patch32"};

static constexpr StringRef Topologies[] = {
    "", "pointlist", "linelist", "linestrip", "trianglelist", "trianglestrip"};

static constexpr StringRef Domains[] = {
    "", "domain_isoline", "domain_tri", "domain_quad"};

static constexpr StringRef Partitionings[] = {
    "", "partitioning_integer", "partitioning_pow2",
    "partitioning_fractional_odd", "partitioning_fractional_even"};

static constexpr StringRef TessOutputs[] = {
    "", "output_point", "output_line", "output_triangle_cw",
    "output_triangle_ccw"};

static constexpr Keywords KeywordFields[] = {
    {'a', "an access pattern", field::DynamicallyIndexed, AccessPatterns},
    {'m', "a sampler mode", field::SamplerMode, SamplerModes},
    {'i', "an interpolation mode", field::Interpolation, Interpolations},
    {'v', "a system value", field::SystemName, SystemNames, /*InWord=*/true},
    {'p', "a primitive", field::Primitive, Primitives},
    {'t', "a topology", field::Topology, Topologies},
    {'n', "a number of control points", field::ControlPoints, {}},
    {'D', "a domain", field::TessDomain, Domains},
    {'P', "a partitioning", field::TessPartitioning, Partitionings},
    {'O', "an output primitive", field::TessOutput, TessOutputs},
};
// clang-format on

ArrayRef<Suffix> dxbc::getSuffixes() { return Suffixes; }
ArrayRef<StringRef> dxbc::getProfileNames() { return Profiles; }
ArrayRef<StringRef> dxbc::getDimensionNames() { return Dimensions; }
ArrayRef<StringRef> dxbc::getReturnTypeNames() { return ReturnTypes; }
ArrayRef<StringRef> dxbc::getPrecisionNames() { return Precisions; }
ArrayRef<StringRef> dxbc::getGlobalFlagNames() { return GlobalFlags; }

const Keywords *dxbc::findKeywords(char Letter) {
  for (const Keywords &Candidate : KeywordFields)
    if (Candidate.Letter == Letter)
      return &Candidate;
  return nullptr;
}

void dxbc::printName(raw_ostream &OS, ArrayRef<StringRef> Names,
                     uint32_t Value) {
  if (Value < Names.size() && !Names[Value].empty())
    OS << Names[Value];
  else
    OS << Value;
}

std::optional<uint32_t> dxbc::findName(ArrayRef<StringRef> Names,
                                       StringRef Name) {
  for (auto [Value, Candidate] : enumerate(Names))
    if (!Name.empty() && Candidate.equals_insensitive(Name))
      return Value;
  return std::nullopt;
}
