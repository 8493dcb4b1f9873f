//===- ExpandAtomics.h - Replaces LLVM's atomics ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-atomics, which turns LLVM's atomic instructions into
/// shader operations or plain accesses.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDATOMICS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDATOMICS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Turns atomic accesses to shared memory into `shared.atomic`, with barriers
/// for their ordering, and those to private memory into plain ones.
///
///     %old = atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
///
/// becomes
///
///     %old = call i32 @llvm.shader.shared.atomic(@count, add, 1)
///
/// Ensures:  no `atomicrmw`, `cmpxchg`, `fence`, or atomic load or store is
///           left.
/// Refuses:  kinds and widths of shared atomics that no operation has.
class ExpandAtomicsPass : public llvm::PassInfoMixin<ExpandAtomicsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Ensures = {Legal::Atomics};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDATOMICS_H
