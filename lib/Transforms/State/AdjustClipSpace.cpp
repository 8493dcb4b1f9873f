//===- AdjustClipSpace.cpp - Flips y and widens depth ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the position back where the shader hands it on, so that it does not
/// matter how it was written.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/AdjustClipSpace.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

Expected<ClipSpaceOptions>
shaderopt::parseClipSpaceOptions(StringRef Parameters) {
  ClipSpaceOptions Options;
  for (const StringRef Name : split(Parameters, ';')) {
    if (Name == "flip-y")
      Options.FlipY = true;
    else if (Name == "signed-depth")
      Options.SignedDepth = true;
    else if (!Name.empty())
      return makeError("unknown parameter '{0}'", Name);
  }
  return Options;
}

static void adjust(ShaderBuilder &B, unsigned Position,
                   ClipSpaceOptions Options) {
  enum : unsigned { Y = 1, Z, W };
  const auto Load = [&](unsigned Component) {
    return B.createOutputLoad(B.getFloatTy(), Position, B.getIndex(0),
                              Component);
  };
  if (Options.FlipY)
    B.createOutputStore(Position, B.getIndex(0), Y, B.CreateFNeg(Load(Y)));
  if (Options.SignedDepth) {
    // Doubling is exact, so the result is the same whether or not it is fused.
    Value *Twice = B.CreateFMul(Load(Z), B.getFloat(2));
    B.createOutputStore(Position, B.getIndex(0), Z,
                        B.CreateFSub(Twice, Load(W)));
  }
}

PreservedAnalyses AdjustClipSpacePass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  const unsigned Position = IF ? IF->findOutput(Builtin::Position) : Unassigned;
  if (Position == Unassigned || IF->Stage == Stage::Hull || !Options.any())
    return PreservedAnalyses::all();
  if (IF->Stage == Stage::Mesh) {
    reportError(M.getContext(), "a mesh shader's clip space cannot be changed");
    return PreservedAnalyses::all();
  }
  ShaderBuilder B(M);
  for (Instruction &I :
       instructions(M.getFunction(IF->EntryPoints.front().Name))) {
    const auto *Emit = dyn_cast<EmitVertexOp>(&I);
    if (IF->Stage == Stage::Geometry
            ? Emit && Emit->getStream() == IF->Outputs[Position].Stream
            : isa<ReturnInst>(I)) {
      B.SetInsertPoint(&I);
      adjust(B, Position, Options);
    }
  }
  return PreservedAnalyses::none();
}
