//===- DeclareSampleRate.cpp - Asks for sample shading --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns on sample shading for a pixel shader that reads a built-in input per
/// sample. Mesa's OpenGL drivers ignore an input that is declared but not used,
/// so `frag_coord` is made to depend on `sample_position`.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Guarantees/DeclareSampleRate.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace shaderopt;

static bool isBuiltinAtSample(const Varying &V) {
  return V.isBuiltin() && V.Sampling == Sampling::Sample;
}

/// Makes the x and y that \p Load gives the pixel's corner plus the sample's
/// position in the pixel.
static void moveToSample(InputLoadOp &Load, Interface &IF) {
  constexpr unsigned NumAxes = 2;
  if (Load.getComponent() >= NumAxes)
    return;
  ShaderBuilder B(&Load);
  Value *Position = B.Insert(Load.clone());
  SmallVector<Value *, 4> Components;
  for (const unsigned N : seq(getWidth(Load.getType()))) {
    Value *V = B.createComponent(Position, N);
    if (const unsigned Axis = Load.getComponent() + N; Axis < NumAxes) {
      Value *Corner = B.createMath(Intrinsic::floor, V);
      V = B.CreateFAdd(Corner,
                       B.createBuiltinLoad(IF, Builtin::SamplePosition, Axis));
    }
    Components.push_back(V);
  }
  Load.replaceAllUsesWith(B.createVector(Components));
  Load.eraseFromParent();
}

PreservedAnalyses DeclareSampleRatePass::run(Module &M,
                                             ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Pixel ||
      none_of(IF->Inputs, isBuiltinAtSample))
    return PreservedAnalyses::all();
  IF->getOrAddInput(Builtin::SamplePosition);
  const unsigned Position = IF->findInput(Builtin::FragCoord);
  if (Position != Unassigned && isBuiltinAtSample(IF->Inputs[Position]))
    for (Function &F : M)
      for (Instruction &I : make_early_inc_range(instructions(F)))
        if (auto *Load = dyn_cast<InputLoadOp>(&I);
            Load && Load->getVarying() == Position)
          moveToSample(*Load, *IF);
  return PreservedAnalyses::none();
}
