//===- AdjustClipSpace.cpp - Flips y and widens depth ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Flips the position's y or converts its depth range, for a host with another
/// clip space. It reads the position back before each vertex is emitted, so
/// that it does not matter how it was written. A mesh shader has no such point,
/// and uses MeshPosition.h.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/State/AdjustClipSpace.h"
#include "MeshPosition.h"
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
    else if (Name == "unsigned-host")
      Options.UnsignedHost = true;
    else if (Name == "signed-inputs")
      Options.SignedInputs = true;
    else if (!Name.empty())
      return makeError("unknown parameter '{0}'; expected flip-y, "
                       "signed-depth, unsigned-host or signed-inputs",
                       Name);
  }
  return Options;
}

enum : unsigned { Y = 1, Z, W };

/// Changes the components that are not null. Z needs W.
static void adjust(ShaderBuilder &B, PositionParts &Parts,
                   ClipSpaceOptions Options) {
  if (Options.FlipY && Parts[Y])
    Parts[Y] = B.CreateFNeg(Parts[Y]);
  // Doubling is exact, so the result is the same whether or not it is fused.
  if (Options.SignedDepth && Parts[Z])
    Parts[Z] =
        Options.UnsignedHost
            ? B.CreateFMul(B.CreateFAdd(Parts[Z], Parts[W]), B.getFloat(0.5))
            : B.CreateFSub(B.CreateFMul(Parts[Z], B.getFloat(2)), Parts[W]);
}

static void adjustOutput(ShaderBuilder &B, unsigned Position,
                         ClipSpaceOptions Options) {
  PositionParts Parts = {};
  for (const unsigned Component : {Y, Z, W})
    if (Component == Y ? Options.FlipY : Options.SignedDepth)
      Parts[Component] = B.createOutputLoad(B.getFloatTy(), Position,
                                            B.getIndex(0), Component);
  adjust(B, Parts, Options);
  Parts[W] = nullptr;
  storePosition(B, Position, Parts, /*Vertex=*/nullptr);
}

static void adjustMesh(ShaderBuilder &B, Interface &IF, Function &F,
                       ClipSpaceOptions Options) {
  const auto Edit = [&](PositionParts &Parts) { adjust(B, Parts, Options); };
  const auto SplitsDepth = [](const StoreRun &Run) {
    const unsigned Stored = getStoredComponents(Run);
    return (Stored >> Z & 1) != (Stored >> W & 1);
  };
  const auto Runs = findStoreRuns(F, IF.findOutput(Builtin::Position));
  if (!Runs || (Options.SignedDepth && any_of(*Runs, SplitsDepth)))
    return stagePositions(B, IF, F, Edit);
  for (const StoreRun &Run : *Runs)
    editStoreRun(B, Run, Edit);
}

/// Maps the z of each position that is read from [-w, w] back to [0, w].
static void restoreInputs(Module &M, const Interface &IF) {
  const unsigned Position = IF.findInput(Builtin::Position);
  const auto ReadsDepth = [&](CallInst &Call) {
    const auto &Load = cast<InputLoadOp>(Call);
    return Load.getVarying() == Position &&
           Z - Load.getComponent() < getWidth(Load.getType());
  };
  ShaderBuilder B(M);
  for (ShaderOp *Op : findOps(M, OpCode::InputLoad, ReadsDepth)) {
    auto &Load = *cast<InputLoadOp>(Op);
    B.SetInsertPoint(&Load);
    PositionParts Parts = {};
    const unsigned First = Load.getComponent();
    for (const unsigned Component : seq<unsigned>(First, W + 1))
      Parts[Component] = B.createInputLoad(
          B.getFloatTy(), Position, Load.getRow(), Component, Load.getVertex());
    adjust(B, Parts,
           {/*FlipY=*/false, /*SignedDepth=*/true, /*UnsignedHost=*/true});
    Load.replaceAllUsesWith(
        B.createVector(ArrayRef(Parts).slice(First, getWidth(Load.getType()))));
    Load.eraseFromParent();
  }
}

PreservedAnalyses AdjustClipSpacePass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  if (Options.SignedInputs &&
      (IF->Stage == Stage::Hull || IF->Stage == Stage::Geometry))
    restoreInputs(M, *IF);
  const unsigned Position = IF->findOutput(Builtin::Position);
  if (Position == Unassigned || IF->Stage == Stage::Hull ||
      !(Options.FlipY || Options.SignedDepth))
    return PreservedAnalyses::none();
  ClipSpaceOptions Own = Options;
  Own.UnsignedHost &= IF->Promises.OpenDepthRange;
  ShaderBuilder B(M);
  Function &F = *M.getFunction(IF->EntryPoints.front().Name);
  if (IF->Stage == Stage::Mesh) {
    adjustMesh(B, *IF, F, Own);
    return PreservedAnalyses::none();
  }
  for (Instruction &I : instructions(F)) {
    const auto *Emit = dyn_cast<EmitVertexOp>(&I);
    if (IF->Stage == Stage::Geometry
            ? Emit && Emit->getStream() == IF->Outputs[Position].Stream
            : isa<ReturnInst>(I)) {
      B.SetInsertPoint(&I);
      adjustOutput(B, Position, Own);
    }
  }
  return PreservedAnalyses::none();
}

void AdjustClipSpacePass::printParameters(raw_ostream &OS) const {
  ListSeparator Separator(";");
  if (Options.FlipY)
    OS << Separator << "flip-y";
  if (Options.SignedDepth)
    OS << Separator << "signed-depth";
  if (Options.UnsignedHost)
    OS << Separator << "unsigned-host";
  if (Options.SignedInputs)
    OS << Separator << "signed-inputs";
}
