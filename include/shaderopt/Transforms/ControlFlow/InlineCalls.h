//===- InlineCalls.h - Inlines every call -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-inline, which inlines every call into the entry points.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_CONTROLFLOW_INLINECALLS_H
#define SHADEROPT_TRANSFORMS_CONTROLFLOW_INLINECALLS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Inlines every call into the entry points, since a handle or a pointer can be
/// traced to its resource or variable only within one function.
///
///     define float @twice(float %x) {
///       %y = fadd float %x, %x
///       ret float %y
///     }
///     ...
///       %r = call float @twice(float %a)
///
/// becomes, without `@twice`,
///
///       %r = fadd float %a, %a
///
/// Ensures:  only entry points are defined, and they call only operations and
///           intrinsics.
/// Refuses:  recursion, indirect calls, calls of functions that have no body,
///           and inlining more than `MaxInlinedInstructions`.
class InlineCallsPass : public llvm::PassInfoMixin<InlineCallsPass> {
public:
  static constexpr unsigned MaxInlinedInstructions = 1 << 20;

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Ensures = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_CONTROLFLOW_INLINECALLS_H
