//===- PlaceResources.h - Apply the caller's bindings -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-place-resources.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_PLACERESOURCES_H
#define SHADEROPT_TRANSFORMS_BINDINGS_PLACERESOURCES_H

#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives resources the bindings and descriptors that the caller chose.
///
/// Requires: the handles of a buffer that becomes a texel buffer go straight to
///           its accesses.
/// Ensures:  resources that no choice names are as they were.
/// Refuses:  two resources on one binding; a descriptor that a resource cannot
///           have; 64-bit and float atomics on a texel buffer.
class PlaceResourcesPass : public llvm::PassInfoMixin<PlaceResourcesPass> {
public:
  explicit PlaceResourcesPass(BindingOptions Options)
      : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const { Options.print(OS); }

private:
  BindingOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_PLACERESOURCES_H
