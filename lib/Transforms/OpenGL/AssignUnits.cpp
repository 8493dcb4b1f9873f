//===- AssignUnits.cpp - Binds resources for OpenGL -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Fills each stage's range of each name space from its start.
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

/// OpenGL 4.5 promises this many uniform blocks and texture units.
static constexpr unsigned NumUnits = 80;

namespace {

enum NameSpace {
  UniformBlocks,
  StorageBlocks,
  TextureUnits,
  ImageUnits,
  NumNameSpaces
};

struct Range {
  unsigned Begin, End;
};

} // namespace

static constexpr const char *NameSpaceNames[] = {
    "uniform blocks", "storage blocks", "texture units", "image units"};

static NameSpace getNameSpace(const Resource &R) {
  if (R.isBuffer())
    return R.Descriptor == Descriptor::StorageBuffer ? StorageBlocks
                                                     : UniformBlocks;
  return R.isStorageImage() ? ImageUnits : TextureUnits;
}

/// The pixel stage comes first, since some devices have only a few storage
/// blocks and image units, and it uses the most.
static Range getRange(Stage S, NameSpace Space) {
  const bool IsEven = Space == UniformBlocks;
  switch (S) {
  case Stage::Pixel:
    return {0, IsEven ? 16U : 32U};
  case Stage::Vertex:
    return IsEven ? Range{16, 32} : Range{32, 48};
  case Stage::Domain:
    return IsEven ? Range{32, 48} : Range{48, 64};
  case Stage::Geometry:
    return IsEven ? Range{48, 64} : Range{64, 72};
  case Stage::Hull:
    return {IsEven ? 64U : 72U, NumUnits};
  default:
    return {0, NumUnits};
  }
}

static Error assignUnits(Interface &IF, const BitVector &Used) {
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
      return makeError("OpenGL lacks unbounded resource arrays, and {0} is one",
                       R.getSlot());
    R.Set = 0;
    const NameSpace Space = getNameSpace(R);
    if (R.Binding == Unassigned && R.AliasOf != Unassigned)
      R.Binding = IF.Resources[R.AliasOf].Binding;
    const auto [Begin, End] = getRange(IF.Stage, Space);
    for (unsigned Unit = Begin, Free = 0; R.Binding == Unassigned; ++Unit) {
      if (Unit == End)
        return makeError("{0} does not fit the {1} {2} that this stage has in "
                         "OpenGL",
                         R.getSlot(), End - Begin, NameSpaceNames[Space]);
      Free = Taken[Space][Unit] ? 0 : Free + 1;
      if (Free == R.Count)
        R.Binding = Unit + 1 - Free;
    }
    Take(R);
  }
  return Error::success();
}

PreservedAnalyses AssignUnitsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (IF && !IF->Resources.empty())
    reportError(M.getContext(), assignUnits(*IF, findUsedResources(M, *IF)));
  return PreservedAnalyses::all();
}
