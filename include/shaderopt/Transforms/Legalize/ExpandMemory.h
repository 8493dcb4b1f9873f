//===- ExpandMemory.h - Expands block accesses ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-memory, which expands `memcpy`, `memset` and accesses
/// to aggregates into loads and stores of single values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Expands accesses to more than one value: unrolled if they are short, and as
/// loops otherwise. Erases accesses through a null or undefined pointer, which
/// is how LLVM's passes mark code that never runs. For a `[2 x float]`,
///
///     call void @llvm.memset(ptr %a, i8 0, i32 8, i1 false)
///
/// becomes
///
///     store float 0.0, ptr %a
///     %second = getelementptr float, ptr %a, i32 1
///     store float 0.0, ptr %second
///
/// Ensures:  no `memset`, `memcpy` or `memmove` is left, and no load or store
///           has an array or a struct as its type.
/// Refuses:  a load or store of an aggregate with too many members.
class ExpandMemoryPass : public llvm::PassInfoMixin<ExpandMemoryPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Ensures = {Legal::Memory};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H
