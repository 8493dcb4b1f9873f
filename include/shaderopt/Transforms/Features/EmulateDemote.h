//===- EmulateDemote.h - Discard without demote -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-emulate-demote, which emulates `discard` on devices that
/// cannot demote an invocation to a helper.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_FEATURES_EMULATEDEMOTE_H
#define SHADEROPT_TRANSFORMS_FEATURES_EMULATEDEMOTE_H

#include "shaderopt/IR/Legal.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Keeps the meaning of `discard` on a device that can only terminate an
/// invocation. If no derivative or wave operation can follow, `discard` becomes
/// `terminate`. Otherwise the invocation sets a flag, skips its writes to
/// buffers and images, and terminates where it would return:
///
///     call void @llvm.shader.discard()
///     ...
///     ret void
///
/// becomes
///
///     store i1 true, ptr %discarded
///     ...
///     %dead = load i1, ptr %discarded
///     br i1 %dead, label %terminate, label %return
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
