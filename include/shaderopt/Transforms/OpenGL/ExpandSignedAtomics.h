//===- ExpandSignedAtomics.h ------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-expand-signed-atomics.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_OPENGL_EXPANDSIGNEDATOMICS_H
#define SHADEROPT_TRANSFORMS_OPENGL_EXPANDSIGNEDATOMICS_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// In GLSL, the type of an image or a shared variable says whether its atomic
/// minimum and maximum are signed. The other kind becomes a loop of
/// compare-exchanges. Buffers need none, since they can be declared twice.
///
/// Ensures:  atomics on an image have its sign, and those on one variable
///           agree.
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
