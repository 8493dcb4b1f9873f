//===- PlaceResources.h - Apply the caller's bindings -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-place-resources, which gives resources the bindings and
/// descriptor types that the caller chose.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_PLACERESOURCES_H
#define SHADEROPT_TRANSFORMS_BINDINGS_PLACERESOURCES_H

#include "shaderopt/Transforms/Bindings/BindingOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives resources the bindings and descriptor types that the caller chose.
/// With `bind=u0=1.5`, the resource `u0` gains `!"set", i32 1, !"binding", i32
/// 5`. With `raw-buffers=texel`, its accesses change too:
///
///     %x = call i32 @llvm.shader.buffer.load(%u0, %i, 4, 0)
///
/// becomes
///
///     %texel = call <4 x i32> @llvm.shader.texel.load(%u0, %i, ...)
///     %x = extractelement <4 x i32> %texel, i32 0
///
/// Requires: the handles of a buffer that becomes a texel buffer are used
///           directly by its accesses, without a `phi` or `select`.
/// Ensures:  resources that no option names are unchanged.
/// Refuses:  two resources on one binding; a descriptor type that a resource
///           cannot have; 64-bit and float atomics on a texel buffer.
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
