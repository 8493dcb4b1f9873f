//===- ExpandSignedAtomics.h ------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-expand-signed-atomics, which expands an atomic minimum or
/// maximum into a compare-exchange loop, where GLSL cannot express its
/// signedness.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_EXPANDSIGNEDATOMICS_H
#define SHADEROPT_TRANSFORMS_OPENGL_EXPANDSIGNEDATOMICS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// In GLSL, the type of an image or a shared variable decides whether its
/// atomic minimum and maximum are signed. One of the other signedness becomes a
/// compare-exchange loop. Buffers need none, since they can be declared twice.
/// On an unsigned image,
///
///     %old = call i32 @llvm.shader.texel.atomic(%image, %xy, smin, %x)
///
/// becomes
///
///     loop:
///       %guess = phi i32 [ 0, %before ], [ %old, %loop ]
///       %new = call i32 @llvm.smin(%guess, %x)
///       %old = call i32 @llvm.shader.texel.atomic(%image, %xy,
///                                         compare_exchange, %new, %guess)
///       %done = icmp eq i32 %old, %guess
///       br i1 %done, label %after, label %loop
///
/// Ensures:  each minimum and maximum on an image has the image's signedness,
///           and those on one variable all have the same.
class ExpandSignedAtomicsPass
    : public llvm::PassInfoMixin<ExpandSignedAtomicsPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = LegalValues;
  static constexpr LegalSet Ensures = LegalValues;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_OPENGL_EXPANDSIGNEDATOMICS_H
