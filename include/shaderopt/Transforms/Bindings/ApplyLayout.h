//===- ApplyLayout.h - Binds as a host lays out -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-apply-layout.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_APPLYLAYOUT_H
#define SHADEROPT_TRANSFORMS_BINDINGS_APPLYLAYOUT_H

#include "shaderopt/IR/Legal.h"
#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Binds each register where a host's own layout has it: as a descriptor, as an
/// element of an array of descriptors, in a combined image sampler, or in a
/// part of the push constants. Several registers may share a binding.
///
/// With `range=t2:count=4:at=0.1:offset=8:offset-at=16`, the handle of `t3`
/// becomes element 9 of binding 1, plus the word at byte 16 of the push
/// constants.
///
/// Refuses: a resource that is used and has no place.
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
