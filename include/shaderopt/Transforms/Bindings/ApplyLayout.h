//===- ApplyLayout.h - Binds as a host lays out -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-apply-layout, which binds each register to the descriptor or
/// push constants that the host's pipeline layout gives it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_APPLYLAYOUT_H
#define SHADEROPT_TRANSFORMS_BINDINGS_APPLYLAYOUT_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Binds each register as the host's own layout says: to a descriptor, an
/// element of a descriptor array, a combined image sampler, or a range of the
/// push constants. Several registers may share a binding. With
/// `range=t2:count=4:at=0.1:offset=8:offset-at=16`,
///
///     %t = call @llvm.shader.handle(t3, 0, false)
///
/// becomes an element of the array at binding 1, whose index adds the word at
/// byte 16 of the push constants:
///
///     %base = call i32 @llvm.shader.buffer.load(%push_constants, 0, 0, 16)
///     %i = add i32 %base, 9
///     %t = call @llvm.shader.handle(t3, %i, false)
///
/// Refuses:  a resource that is used and that no range of the layout covers.
class ApplyLayoutPass : public llvm::PassInfoMixin<ApplyLayoutPass> {
public:
  explicit ApplyLayoutPass(BindingOptions Layout) : Layout(std::move(Layout)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(raw_ostream &OS) const { Layout.print(OS); }
  static constexpr LegalSet Requires = {Legal::Handles};

private:
  BindingOptions Layout;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_APPLYLAYOUT_H
