//===- LLVMPasses.cpp - Running LLVM's own passes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs LLVM's passes: those of `-O2`, and those that the user names.
///
//===----------------------------------------------------------------------===//

#include "LLVMPasses.h"
#include "Pipeline.h"
#include "Verification.h"
#include "shaderopt/Driver/PassRegistry.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Scalar/DeleteLoops.h"
#include "shaderopt/Transforms/Scalar/Simplify.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryDependenceAnalysis.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;
using namespace shaderopt;

namespace {
/// One of our passes, under the name that `-passes` takes.
template <typename PassT> struct Named : PassT {
  static StringRef name() { return findPassName(PassT::name()); }
};
} // namespace

template <typename... AnalysisTs>
static void registerAnalyses(FunctionAnalysisManager &FAM) {
  (FAM.registerPass([] { return AnalysisTs(); }), ...);
}

/// Registers just what makeOptimizer's passes ask for. PassBuilder would
/// register ten times as much.
static void registerOptimizerAnalyses(FunctionAnalysisManager &FAM) {
  registerTargetAnalyses(FAM);
  FAM.registerPass([] {
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    return Aliases;
  });
  registerAnalyses<AssumptionAnalysis, BasicAA, DominatorTreeAnalysis,
                   LoopAnalysis, MemoryDependenceAnalysis, MemorySSAAnalysis,
                   OptimizationRemarkEmitterAnalysis,
                   PostDominatorTreeAnalysis>(FAM);
}

/// The most blocks that a function may have for the thorough passes to run.
/// Each of them takes time quadratic in the blocks: SROA walks the dominator
/// tree for every element that it promotes, and GVN visits all uses of a
/// condition at every branch on it. Up to this size, that is a small part of a
/// translation.
static constexpr size_t MaxThoroughBlocks = 1000;

/// InstCombine would take longer than all of these together, and its canonical
/// forms are larger in SPIR-V than what it is given. SimplifyCFG threads jumps,
/// which the structurizer must undo with flags that cost a GPU time.
static FunctionPassManager makeOptimizer(const Function &F) {
  FunctionPassManager Passes;
  if (hasNItemsOrMore(F, MaxThoroughBlocks + 1)) {
    Passes.addPass(EarlyCSEPass());
    Passes.addPass(Named<SimplifyPass>());
    return Passes;
  }
  Passes.addPass(SROAPass(SROAOptions::PreserveCFG));
  Passes.addPass(GVNPass(GVNOptions().setPRE(false).setLoadPRE(false)));
  Passes.addPass(ADCEPass());
  Passes.addPass(Named<DeleteLoopsPass>());
  Passes.addPass(Named<SimplifyPass>());
  return Passes;
}

PreservedAnalyses LLVMOptimizerPass::run(Module &M, ModuleAnalysisManager &) {
  FunctionAnalysisManager FAM;
  FAM.registerPass(
      [&] { return PassInstrumentationAnalysis(Instrumentation); });
  registerOptimizerAnalyses(FAM);

  for (Function &F : M)
    if (!F.isDeclaration())
      makeOptimizer(F).run(F, FAM);
  return PreservedAnalyses::none();
}

bool shaderopt::runsForeignPasses(const TranslateOptions &Options) {
  return Options.Passes || Options.ExtendPassBuilder ||
         Options.Level == OptLevel::O3;
}

void ForeignPipelinePass::printText(raw_ostream &OS) const {
  // Options.validate() has reported whatever can fail.
  consumeError(runPassPipeline(nullptr, J, Which, &OS));
}

PreservedAnalyses ForeignPipelinePass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  // The driver has stored the interface, unless the input came without one.
  LLVMContext &Context = M.getContext();
  const auto *Place = std::get_if<ExtensionPlace>(&Which);
  if (Place && J.Extensions) {
    // The passes before this one have told the host's analyses nothing.
    AM.invalidate(M, PreservedAnalyses::none());
    J.Extensions->ByPlace[to_underlying(*Place)].run(M, AM);
  } else {
    reportError(Context, runPassPipeline(&M, J, Which));
  }
  if (hasErrors(Context))
    return PreservedAnalyses::none();
  Expected<std::optional<Interface>> Changed = verifyStoredShader(M);
  if (!Changed)
    reportError(Context,
                inContext(Place              ? "after the passes of plugins"
                          : J.Options.Passes ? "after -passes"
                                             : "after -O3",
                          withKind(ErrorKind::Internal, Changed.takeError())));
  else if (*Changed)
    if (Interface *IF = getInterface(M, AM))
      *IF = std::move(**Changed);
  return PreservedAnalyses::none();
}
