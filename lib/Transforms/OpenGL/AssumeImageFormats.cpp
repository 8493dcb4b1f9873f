//===- AssumeImageFormats.cpp - Image formats -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives a format to each storage image that lacks one, for OpenGL ES. The
/// format follows from how the image is used.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/AssumeImageFormats.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Ops.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

/// Names the scalar in a lane of \p V by a value and a lane of that.
static std::pair<const Value *, unsigned> findSource(const Value *V,
                                                     unsigned Lane) {
  while (V->getType()->isVectorTy()) {
    if (const auto *Known = dyn_cast<Constant>(V))
      return {Known->getAggregateElement(Lane), 0};
    if (const auto *Insert = dyn_cast<InsertElementInst>(V);
        Insert && isa<ConstantInt>(Insert->getOperand(2))) {
      V = Insert->getOperand(
          cast<ConstantInt>(Insert->getOperand(2))->equalsInt(Lane));
    } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(V);
               Shuffle && Shuffle->getMaskValue(Lane) >= 0) {
      const unsigned Width = getWidth(Shuffle->getOperand(0)->getType());
      V = Shuffle->getOperand(Shuffle->getMaskValue(Lane) / Width);
      Lane = Shuffle->getMaskValue(Lane) % Width;
    } else {
      return {V, Lane};
    }
  }
  return {V, 0};
}

static ImageFormat getWideFormat(ScalarType T) {
  if (isFloat(T))
    return ImageFormat::Rgba32f;
  return isSigned(T) ? ImageFormat::Rgba32i : ImageFormat::Rgba32ui;
}

PreservedAnalyses AssumeImageFormatsPass::run(Module &M,
                                              ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  const auto LacksFormat = [](const Resource &R) {
    return R.isStorageImage() && R.Format == ImageFormat::Unknown;
  };
  if (!IF || none_of(IF->Resources, LacksFormat))
    return PreservedAnalyses::all();
  BitVector StoresVectors(IF->Resources.size());
  forEachOp(M, OpCode::TexelStore, [&](const ShaderOp &Op, OpCode) {
    const auto &Store = cast<TexelStoreOp>(Op);
    if (!all_equal(map_range(seq(4U), [&](unsigned Lane) {
          return findSource(Store.getValue(), Lane);
        })))
      StoresVectors.set(cast<HandleOp>(Store.getImage())->getResource());
  });
  const std::vector<ResourceUsage> Usage = findResourceUsage(M, *IF);
  for (auto [Index, R, Use] : enumerate(IF->Resources, Usage)) {
    if (!Use.Declared || !LacksFormat(R))
      continue;
    if (Use.Atomic || (Use.Written && !StoresVectors[Index]))
      R.assumeR32();
    else
      R.Format = getWideFormat(R.TexelType);
    if (!Use.Atomic)
      reportWarning(M.getContext(),
                    "the image " + R.getSlot() +
                        " must have a format here, so it is taken to be " +
                        getEnumName(R.Format) +
                        "; name the one that you bind with --image-format");
  }
  return PreservedAnalyses::all();
}
