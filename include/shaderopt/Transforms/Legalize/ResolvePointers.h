//===- ResolvePointers.h - Traces accesses to variables ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-resolve-pointers, which removes each `phi`, `select` and
/// comparison of pointers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEPOINTERS_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEPOINTERS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Traces every load and store to one variable, since shaders have no pointer
/// values.
///
///     %second = getelementptr i8, ptr %v, i32 4
///     %p = select i1 %c, ptr %v, ptr %second
///
/// becomes
///
///     %offset = select i1 %c, i32 0, i32 4
///     %p = getelementptr i8, ptr %v, i32 %offset
///
/// Ensures:  no `phi`, `select` or `icmp` takes pointers. A choice within one
///           variable becomes an offset; any other becomes a branch.
/// Refuses:  a pointer with no origin, and too many variables reaching one
///           access.
class ResolvePointersPass : public llvm::PassInfoMixin<ResolvePointersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls, Legal::Memory,
                                        Legal::Intrinsics};
  static constexpr LegalSet Ensures = {Legal::Pointers};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_RESOLVEPOINTERS_H
