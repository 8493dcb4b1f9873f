//===- LowerSampleInputs.cpp - Interpolates at the current sample ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces the `sample` qualifier of inputs with explicit interpolation, for
/// OpenGL.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/LowerSampleInputs.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static bool isPerSample(const Varying &V) {
  return V.Sampling == Sampling::Sample && !V.isBuiltin() &&
         V.Type == ScalarType::F32 &&
         V.Interpolation != Interpolation::PerVertex;
}

PreservedAnalyses LowerSampleInputsPass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Pixel || none_of(IF->Inputs, isPerSample))
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  for (CallInst *Call : findOps(M, OpCode::InputLoad, [&](CallInst &Load) {
         return isPerSample(IF->Inputs[cast<InputLoadOp>(Load).getVarying()]);
       })) {
    auto *Load = cast<InputLoadOp>(Call);
    B.SetInsertPoint(Load);
    Value *Sample = B.createBuiltinLoad(*IF, Builtin::SampleId);
    Load->replaceAllUsesWith(
        B.createInterpolate(Load->getType(), Load->getVarying(), Load->getRow(),
                            Load->getComponent(), Sample));
    Load->eraseFromParent();
  }
  // Even an input that is never read turns on sample shading.
  IF->getOrAddInput(Builtin::SampleId);
  for (Varying &V : make_filter_range(IF->Inputs, isPerSample))
    V.Sampling = Sampling::Center;
  return PreservedAnalyses::none();
}
