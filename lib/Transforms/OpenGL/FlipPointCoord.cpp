//===- FlipPointCoord.cpp - A point's origin ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Flips the y of the point coordinate, for OpenGL.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenGL/FlipPointCoord.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr StringLiteral FlippedFlag = "shader.point_coord_flipped";

PreservedAnalyses FlipPointCoordPass::run(Module &M,
                                          ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  const unsigned Index = IF ? IF->findInput(Builtin::PointCoord) : Unassigned;
  if (Index == Unassigned || M.getModuleFlag(FlippedFlag))
    return PreservedAnalyses::all();
  M.addModuleFlag(Module::Error, FlippedFlag, 1);

  auto ReadsY = [&](CallInst &Call) {
    const auto &Load = cast<InputLoadOp>(Call);
    return Load.getVarying() == Index &&
           Load.getComponent() + getWidth(Load.getType()) == 2;
  };
  ShaderBuilder B(M);
  for (CallInst *Load : findOps(M, OpCode::InputLoad, ReadsY)) {
    B.SetInsertPoint(Load);
    Value *Y = B.createBuiltinLoad(*IF, Builtin::PointCoord, 1);
    Value *Flipped = B.CreateFSub(B.getFloat(1), Y);
    if (Load->getType()->isVectorTy())
      Flipped = B.createVector(
          {B.createBuiltinLoad(*IF, Builtin::PointCoord, 0), Flipped});
    Load->replaceAllUsesWith(Flipped);
    Load->eraseFromParent();
  }
  return PreservedAnalyses::none();
}
