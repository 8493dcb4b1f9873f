//===- Capabilities.cpp - Features of capabilities ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks up the capabilities of a module in Capabilities.def.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/SPIRV/Capabilities.h"
#include "shaderopt/SPIRV/Binary.h"

using namespace llvm;
using namespace shaderopt;

static constexpr std::pair<Feature, spv::Capability> Rows[] = {
#define SPIRV_FEATURE(Name, Spelling)                                          \
  {Feature::Name, spv::Capability::Spelling},
#define SPIRV_DERIVED_FEATURE SPIRV_FEATURE
#include "shaderopt/SPIRV/Capabilities.def"
    // Older headers lack these.
    {Feature::QuadControl, spv::Capability(5087)},
    {Feature::CooperativeMatrices, spv::Capability(6022)},
    {Feature::FastMathModes, spv::Capability(6029)},
};

void spirv::addDeclaredFeatures(ArrayRef<uint32_t> Words, FeatureSet &Needs) {
  constexpr uint32_t Head =
      2U << spv::WordCountShift | to_underlying(spv::Op::OpCapability);
  size_t I = HeaderWords;
  for (; I + 1 < Words.size() && Words[I] == Head; I += 2) {
    const auto Givers = make_filter_range(Rows, [&](const auto &Row) {
      return to_underlying(Row.second) == Words[I + 1];
    });
    if (!Givers.empty() &&
        none_of(Givers, [&](const auto &Row) { return Needs.has(Row.first); }))
      Needs.set(Givers.begin()->first);
  }
  // These need a feature, but no capability of their own.
  constexpr uint32_t SizeIds =
      6U << spv::WordCountShift | to_underlying(spv::Op::OpExecutionModeId);
  constexpr uint32_t ClusteredRotation =
      7U << spv::WordCountShift |
      to_underlying(spv::Op::OpGroupNonUniformRotateKHR);
  for (; I + 2 < Words.size();
       I += std::max(Words[I] >> spv::WordCountShift, 1U)) {
    if (Words[I] == SizeIds &&
        spv::ExecutionMode(Words[I + 2]) == spv::ExecutionMode::LocalSizeId)
      Needs.set(Feature::WorkgroupSizeIds);
    else if (Words[I] == ClusteredRotation)
      Needs.set(Feature::WaveRotateClustered);
  }
}
