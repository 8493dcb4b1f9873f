//===- ExpandMemory.h - Expands block accesses ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns accesses to blocks of memory into accesses to values.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Writes out accesses to more than one value: in line if they are short, and
/// as loops otherwise. Erases accesses through a null or undefined pointer,
/// which is how LLVM's passes mark code that never runs.
///
/// Ensures: no `memset`, `memcpy` or `memmove` is left, and no load or store
///          has an array or a struct as its type.
/// Refuses: a load or store of an aggregate with too many members.
class ExpandMemoryPass : public llvm::PassInfoMixin<ExpandMemoryPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Ensures = {Legal::Memory};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_EXPANDMEMORY_H
