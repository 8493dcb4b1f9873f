//===- ShowDiscards.cpp - An out-of-tree pass -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A plugin with one pass, show-discards, which paints the pixels that a shader
/// would discard, and counts them in a buffer. It reads the interface, adds a
/// resource to it, and matches and builds operations.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// Requires: the entry point calls no function.
/// Ensures:  where a pixel was discarded, colour target 0 is magenta, and the
///           first word of the storage buffer "discards" has grown by one.
/// Refuses:  a pixel shader whose target 0 is not four floats.
struct ShowDiscardsPass : PassInfoMixin<ShowDiscardsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};
} // namespace

static bool isFirstColor(const Varying &V) {
  return !V.isBuiltin() && V.Location == 0 && V.Type == ScalarType::F32 &&
         V.Components == 4 && !V.Rows;
}

/// Adds a buffer without a binding. The target's passes choose one, and the
/// reflection tells the host.
static unsigned addCounter(Module &M, Interface &IF) {
  Resource &Counter = IF.Resources.emplace_back();
  Counter.Name = Counter.Slot = "discards";
  Counter.Descriptor = Descriptor::StorageBuffer;
  Counter.Writable = true;
  commitInterface(M, IF);
  return IF.Resources.size() - 1;
}

PreservedAnalyses ShowDiscardsPass::run(Module &M, ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (!IF || IF->Stage != Stage::Pixel)
    return PreservedAnalyses::all();
  const auto Color = find_if(IF->Outputs, isFirstColor);
  if (Color == IF->Outputs.end()) {
    reportError(M.getContext(), "colour target 0 is not four floats");
    return PreservedAnalyses::all();
  }

  Function &Main = *M.getFunction(IF->EntryPoints.front().Name);
  SmallVector<Instruction *> Discards, Returns;
  for (Instruction &I : instructions(Main))
    if (isa<DiscardOp, ReturnInst>(I))
      (isa<DiscardOp>(I) ? Discards : Returns).push_back(&I);
  if (Discards.empty())
    return PreservedAnalyses::all();

  // A later `sroa` turns this variable into values.
  ShaderBuilder B(&Main.getEntryBlock().front());
  Value *Discarded = B.CreateAlloca(B.getInt1Ty());
  B.CreateStore(B.getFalse(), Discarded);
  for (Instruction *Discard : Discards) {
    B.SetInsertPoint(Discard);
    B.CreateStore(B.getTrue(), Discarded);
    Discard->eraseFromParent();
  }

  const unsigned Counter = addCounter(M, *IF);
  const unsigned Output = Color - IF->Outputs.begin();
  Value *Row = B.getInt32(0);
  Value *Magenta =
      ConstantDataVector::get(M.getContext(), ArrayRef<float>{1, 0, 1, 1});
  for (Instruction *Return : Returns) {
    B.SetInsertPoint(Return);
    Value *Old = B.createOutputLoad(Magenta->getType(), Output, Row, 0);
    Value *Shown = B.CreateLoad(B.getInt1Ty(), Discarded);
    B.createOutputStore(Output, Row, 0, B.CreateSelect(Shown, Magenta, Old));
    B.createBufferAtomic(B.createResourceHandle(*IF, Counter), B.getInt32(0),
                         /*Stride=*/0, /*Offset=*/0, AtomicKind::Add,
                         B.CreateZExt(Shown, B.getInt32Ty()));
  }
  return PreservedAnalyses::none();
}

static void registerPasses(PassBuilder &Builder) {
  // This does nothing where the host has registered the analysis.
  Builder.registerAnalysisRegistrationCallback([](ModuleAnalysisManager &AM) {
    AM.registerPass([] { return InterfaceAnalysis(); });
  });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "show-discards")
          return false;
        Passes.addPass(ShowDiscardsPass());
        return true;
      });
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ShowDiscards", "1", registerPasses};
}
