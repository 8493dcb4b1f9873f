//===- InsertBarriers.h - Adds missing barriers -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-insert-barriers, which inserts the barriers that a game left
/// out between dependent memory accesses.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_INSERTBARRIERS_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_INSERTBARRIERS_H

#include "shaderopt/Support/Error.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// The memory whose accesses get barriers.
struct BarrierOptions {
  bool Shared = false;
  bool UAVs = false;
};

/// Puts a barrier between two accesses to one variable or resource of which one
/// writes. Some games leave barriers out where the invocations of a workgroup
/// run in step on the hardware that they were tested with.
///
///     store i32 %x, ptr addrspace(3) %own
///     %y = load i32, ptr addrspace(3) %neighbour
///
/// becomes
///
///     store i32 %x, ptr addrspace(3) %own
///     call @llvm.shader.barrier(workgroup, workgroup, 2)
///     %y = load i32, ptr addrspace(3) %neighbour
///
/// Code that only some invocations run cannot wait for the others. It gets a
/// barrier for the workgroup before it, and barriers for the wave inside it.
///
/// Requires: calls are inlined.
class InsertBarriersPass : public llvm::PassInfoMixin<InsertBarriersPass> {
public:
  explicit InsertBarriersPass(BarrierOptions Options) : Options(Options) {}
  void printParameters(raw_ostream &OS) const;
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  BarrierOptions Options;
};

/// Reads `shared`, which is the default, `uav`, or `shared;uav`.
Expected<BarrierOptions> parseBarrierOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_INSERTBARRIERS_H
