//===- LinkToMesh.cpp - Fits a pixel shader to a mesh shader --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves a pixel shader's inputs to the locations where a mesh shader writes
/// them.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/D3D12/LinkToMesh.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "shaderopt/IR/VaryingList.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static Error link(Varying &In, ArrayRef<Varying> Outputs) {
  const auto *Out = find_if(Outputs, [&](const Varying &V) {
    return In.isBuiltin() ? V.Builtin == In.Builtin
                          : !V.isBuiltin() && V.Semantic == In.Semantic &&
                                V.SemanticIndex == In.SemanticIndex;
  });
  if (Out == Outputs.end() && In.isBuiltin())
    return Error::success();
  if (Out == Outputs.end() || Out->Components < In.Components ||
      getBitWidth(Out->Type) != getBitWidth(In.Type))
    return makeError("the mesh shader does not write all of {0}{1}",
                     In.Semantic, In.SemanticIndex);
  In.Rate = Out->Rate;
  if (In.isBuiltin())
    return Error::success();
  if (!isFloat(Out->Type) && In.Interpolation != Interpolation::Flat &&
      In.Interpolation != Interpolation::PerVertex)
    return makeError(
        unsupported("{0}{1} is interpolated, but the mesh shader packs it "
                    "with an integer"),
        In.Semantic, In.SemanticIndex);
  In.Location = Out->Location;
  In.Component = Out->Component;
  In.Type = Out->Type;
  return Error::success();
}

/// Reads inputs as the type that they have now.
static void retypeLoads(Module &M, const Interface &IF) {
  ShaderBuilder B(M);
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Load = dyn_cast<InputLoadOp>(&I);
      if (!Load)
        continue;
      Type *Ty = withWidth(B.getType(IF.Inputs[Load->getVarying()].Type),
                           getWidth(Load->getType()));
      if (Ty == Load->getType())
        continue;
      B.SetInsertPoint(Load);
      Value *New = B.createInputLoad(Ty, Load->getVarying(), Load->getRow(),
                                     Load->getComponent(), Load->getVertex());
      Load->replaceAllUsesWith(B.CreateBitCast(New, Load->getType()));
      Load->eraseFromParent();
    }
  }
}

PreservedAnalyses LinkToMeshPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  // Shaders that have no semantics match by location.
  const auto HasSemantic = [](const Varying &V) { return !V.Semantic.empty(); };
  if (!IF || IF->Stage != Stage::Pixel || none_of(MeshOutputs, HasSemantic))
    return PreservedAnalyses::all();
  for (Varying &In : make_filter_range(IF->Inputs, HasSemantic))
    if (reportError(M.getContext(), link(In, MeshOutputs)))
      break;
  retypeLoads(M, *IF);
  return PreservedAnalyses::none();
}

void LinkToMeshPass::printParameters(raw_ostream &OS) const {
  printVaryingList(OS, MeshOutputs);
}
