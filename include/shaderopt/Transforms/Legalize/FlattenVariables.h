//===- FlattenVariables.h - Makes variables flat arrays ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-flatten-variables, which turns each variable into one value
/// or a one-dimensional array.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_LEGALIZE_FLATTENVARIABLES_H
#define SHADEROPT_TRANSFORMS_LEGALIZE_FLATTENVARIABLES_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes each variable a value or an array of values, and chooses the element
/// type from its accesses. An access of another type takes the bits that it
/// needs from the elements. A payload's type depends on its declaration alone,
/// since other shaders share it.
///
///     %v = alloca { float, [3 x float] }
///     %p = getelementptr i8, ptr %v, i32 8
///     store float %x, ptr %p
///
/// becomes
///
///     %v = alloca [4 x float]
///     %p = getelementptr [4 x float], ptr %v, i32 0, i32 2
///     store float %x, ptr %p
///
/// Ensures:  `matchVariableElement` accepts the pointer of each access.
/// Refuses:  a pointer that is stored or converted to an integer, atomics of
///           two types on one variable, and a size that is too large or not
///           constant.
class FlattenVariablesPass : public llvm::PassInfoMixin<FlattenVariablesPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Memory, Legal::Atomics,
                                        Legal::Pointers};
  static constexpr LegalSet Ensures = {Legal::Variables};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_LEGALIZE_FLATTENVARIABLES_H
