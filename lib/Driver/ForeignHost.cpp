//===- ForeignHost.cpp - Shaders in opt -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives another program's passes our description of the target, by overwriting
/// the results of its target analyses. A host registers those analyses before a
/// plugin can, but their results can be assigned to, and are never invalidated.
///
//===----------------------------------------------------------------------===//

#include "ForeignHost.h"
#include "ShaderTarget.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include <memory>

using namespace llvm;
using namespace shaderopt;

namespace {
/// Lives in an analysis manager and dies with it, so that a callback can tell
/// whether the manager is still there. It is never run.
struct ManagerLifetime : AnalysisInfoMixin<ManagerLifetime> {
  struct Result {};
  static Result run(Function &, FunctionAnalysisManager &) { return {}; }
  static AnalysisKey Key;

  std::shared_ptr<FunctionAnalysisManager *> Manager;
};
} // namespace

AnalysisKey ManagerLifetime::Key;

static void describeGPU(const Function &Unit, FunctionAnalysisManager &FAM) {
  if (Unit.isDeclaration() || !hasStoredInterface(*Unit.getParent()))
    return;
  // Instrumentation sees constant IR, and analyses change none.
  auto &F = const_cast<Function &>(Unit);
  TargetTransformInfo &Costs = FAM.getResult<TargetIRAnalysis>(F);
  if (Costs.hasBranchDivergence(&F))
    return;
  Costs = getShaderTTI(F);
  FAM.getResult<TargetLibraryAnalysis>(F).disableAllFunctions();
}

void shaderopt::replaceTargetAnalyses(
    PassBuilder &Builder, PassInstrumentationCallbacks &Instrumentation) {
  Builder.registerAnalysisRegistrationCallback(
      [&Instrumentation](FunctionAnalysisManager &FAM) {
        const auto Manager = std::make_shared<FunctionAnalysisManager *>(&FAM);
        FAM.registerPass([&] { return ManagerLifetime{{}, Manager}; });
        Instrumentation.registerBeforeNonSkippedPassCallback(
            [Weak = std::weak_ptr(Manager)](StringRef, const Any &Unit) {
              const auto Alive = Weak.lock();
              if (!Alive)
                return;
              if (const auto *F = any_cast<const Function *>(&Unit))
                describeGPU(**F, **Alive);
              else if (const auto *M = any_cast<const Module *>(&Unit))
                for (const Function &Each : **M)
                  describeGPU(Each, **Alive);
            });
      });
}
