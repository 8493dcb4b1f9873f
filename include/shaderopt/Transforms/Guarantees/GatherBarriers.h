//===- GatherBarriers.h - Barriers after an exit ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-gather-barriers, which makes all invocations of a workgroup
/// reach the same barrier, as Vulkan and OpenGL require.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_GATHERBARRIERS_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_GATHERBARRIERS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// On NVIDIA's hardware, a barrier waits only for the invocations that have not
/// ended, and they may wait at different ones. Hosts need all at one barrier.
/// If a compute shader's barrier may be reached by only some, this makes the
/// shader a loop around a single barrier, which runs until all have ended.
///
///       br %done, %exit, %work        next:
///     work:                             switch %at, [0: %start, 1: %rest]
///       barrier                       start:
///       ...                             br %done, %wait, %work
///     exit:                           wait:
///       ret                             %at = phi [-1, ...], [1, %work]
///                                       barrier
///                                       br %anyone, %next, %end
///
/// Ensures:  all invocations reach each barrier together.
/// Refuses:  a shader that needs this and has markers for wave operations in
///           loops, or too many values that live across its barriers.
class GatherBarriersPass : public llvm::PassInfoMixin<GatherBarriersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_GATHERBARRIERS_H
