//===- AssignUnits.cpp - Binds resources for OpenGL -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives each resource that lacks one an OpenGL binding point or unit. Each
/// stage fills its own range of each kind from the start.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/AssignUnits.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include <bitset>

using namespace llvm;
using namespace shaderopt;

/// No stage's range goes past this.
static constexpr unsigned NumUnits = 112;

namespace {

enum NameSpace {
  UniformBlocks,
  StorageBlocks,
  TextureUnits,
  ImageUnits,
  NumNameSpaces
};

struct Range {
  unsigned Begin = 0, End = 0;
};

/// A stage fills the first range, and then the second.
using Ranges = std::array<Range, 2>;

} // namespace

static constexpr const char *NameSpaceNames[] = {
    "uniform blocks", "storage blocks", "texture units", "image units"};

static NameSpace getNameSpace(const Resource &R) {
  switch (getUnitKind(R)) {
  case Descriptor::UniformBuffer:
    return UniformBlocks;
  case Descriptor::StorageBuffer:
    return StorageBlocks;
  case Descriptor::StorageImage:
    return ImageUnits;
  default:
    return TextureUnits;
  }
}

/// OpenGL 4.5 promises 80 uniform blocks and texture units, which is 16 for
/// each stage. It promises only 8 storage blocks and image units, which go to
/// the pixel and vertex stages. The second ranges are for devices that have
/// more.
static Ranges getRanges(Stage S, NameSpace Space, bool HasManyUnits) {
  struct Row {
    shaderopt::Stage Stage;
    Ranges Uniforms, Textures, Storage;
  };
  // clang-format off
  static constexpr Row Rows[] = {
      {Stage::Pixel,    {{{0, 16}}},  {{{0, 16}, {80, 112}}}, {{{0, 4},   {20, 52}}}},
      {Stage::Vertex,   {{{16, 32}}}, {{{32, 48}}},           {{{4, 8},   {52, 68}}}},
      {Stage::Domain,   {{{32, 48}}}, {{{48, 64}}},           {{{8, 12},  {68, 84}}}},
      {Stage::Geometry, {{{48, 64}}}, {{{64, 80}}},           {{{12, 16}, {84, 92}}}},
      {Stage::Hull,     {{{64, 80}}}, {{{16, 32}}},           {{{16, 20}, {92, 100}}}},
  };
  // clang-format on
  // The other versions promise 12 uniform blocks and 16 textures for each stage
  // that they have, so the stages that all of them have come first.
  // clang-format off
  static constexpr Row FewRows[] = {
      {Stage::Pixel,    {{{0, 12}, {60, 64}}},  {{{0, 16}, {80, 112}}}, {{{0, 4}, {20, 52}}}},
      {Stage::Vertex,   {{{12, 24}, {64, 68}}}, {{{16, 32}}},           {{{4, 8}, {52, 68}}}},
      {Stage::Geometry, {{{24, 36}, {68, 72}}}, {{{32, 48}}},           {{{12, 16}, {84, 92}}}},
      {Stage::Hull,     {{{36, 48}, {72, 76}}}, {{{48, 64}}},           {{{16, 20}, {92, 100}}}},
      {Stage::Domain,   {{{48, 60}, {76, 80}}}, {{{64, 80}}},           {{{8, 12}, {68, 84}}}},
  };
  // clang-format on
  for (const Row &R : HasManyUnits ? Rows : FewRows)
    if (R.Stage == S)
      return Space == UniformBlocks  ? R.Uniforms
             : Space == TextureUnits ? R.Textures
                                     : R.Storage;
  return {{{0, 80}}};
}

/// The first of \p Count free units in a row, or Unassigned.
static unsigned findFreeUnits(const std::bitset<NumUnits> &Taken,
                              const Ranges &Own, unsigned Count) {
  for (const auto [Begin, End] : Own)
    for (unsigned Unit = Begin, Free = 0; Unit != End; ++Unit) {
      Free = Taken[Unit] ? 0 : Free + 1;
      if (Free == Count)
        return Unit + 1 - Free;
    }
  return Unassigned;
}

static Error assignUnits(const Module &M, Interface &IF, const BitVector &Used,
                         bool HasManyUnits) {
  std::bitset<NumUnits> Taken[NumNameSpaces];
  const auto Take = [&](const Resource &R) {
    for (uint64_t Unit = R.Binding;
         Unit < std::min<uint64_t>(uint64_t(R.Binding) + R.Count, NumUnits);
         ++Unit)
      Taken[getNameSpace(R)].set(Unit);
  };
  for (const unsigned Index : Used.set_bits())
    Take(IF.Resources[Index]);

  for (const unsigned Index : Used.set_bits()) {
    Resource &R = IF.Resources[Index];
    if (!R.hasBinding())
      continue;
    if (R.Count == 0)
      return atUseOfResource(
          M, Index,
          makeError(
              unsupported(
                  "OpenGL lacks unbounded resource arrays, and {0} is one"),
              R.getSlot()));
    R.Set = 0;
    const NameSpace Space = getNameSpace(R);
    if (R.Binding == Unassigned && R.AliasOf != Unassigned)
      R.Binding = IF.Resources[R.AliasOf].Binding;
    const Ranges Own = getRanges(IF.Stage, Space, HasManyUnits);
    if (R.Binding == Unassigned)
      R.Binding = findFreeUnits(Taken[Space], Own, R.Count);
    if (R.Binding == Unassigned)
      return atUseOfResource(
          M, Index,
          makeError(pastLimit("{0} does not fit the {1} {2} that this stage "
                              "has in OpenGL; give it a binding with --bind"),
                    R.getSlot(),
                    Own[0].End - Own[0].Begin + Own[1].End - Own[1].Begin,
                    NameSpaceNames[Space]));
    Take(R);
  }
  return Error::success();
}

PreservedAnalyses AssignUnitsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (IF && !IF->Resources.empty())
    reportError(M.getContext(), assignUnits(M, *IF, findUsedResources(M, *IF),
                                            Env.has(Native::ManyUnits)));
  return PreservedAnalyses::all();
}
