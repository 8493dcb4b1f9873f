//===- LowerShadowLod.cpp - Comparisons at level 0 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites each comparison at level 0 that has three coordinates.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/LowerShadowLod.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace shaderopt;

PreservedAnalyses LowerShadowLodPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  for (ShaderOp *Op : findOps(M, {OpCode::SampleLod})) {
    auto &Sample = *static_cast<SampleLodOp *>(Op);
    if (!Sample.getCompare() || !Sample.getLod() ||
        !PatternMatch::match(Sample.getLod(), PatternMatch::m_AnyZeroFP()) ||
        getWidth(Sample.getCoord()->getType()) != 3)
      continue;
    const Resource &Texture =
        IF->Resources[cast<HandleOp>(Sample.getTexture())->getResource()];
    ShaderBuilder B(&Sample);
    Value *Zero =
        Constant::getNullValue(withWidth(B.getFloatTy(), Texture.getNumAxes()));
    Sample.replaceAllUsesWith(B.createOp(
        OpCode::SampleLod, Sample.getType(),
        {Sample.getTexture(), Sample.getSampler(), Sample.getCoord(),
         Sample.getCompare(), /*Lod=*/nullptr, Zero, Zero, Sample.getOffset(),
         /*MinLod=*/nullptr}));
    Sample.eraseFromParent();
  }
  return PreservedAnalyses::none();
}
