//===- EmulateDemote.h - Discard without demote -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass shader-emulate-demote.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_EMULATEDEMOTE_H
#define SHADEROPT_TRANSFORMS_FEATURES_EMULATEDEMOTE_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Keeps the meaning of `discard` on a device that can only terminate. Where a
/// derivative or a wave operation can follow, the invocation notes that it is
/// discarded, skips its writes to memory, and terminates when it would return.
/// Any other `discard` terminates at once.
///
/// Ensures:  no `discard` or `is.helper` is left.
class EmulateDemotePass : public llvm::PassInfoMixin<EmulateDemotePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  static constexpr LegalSet Requires = {Legal::Calls};
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_FEATURES_EMULATEDEMOTE_H
