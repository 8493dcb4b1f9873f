//===- Recovery.h - What the recovery passes share --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the helpers that the Maxwell passes share: names for the resources
/// that they declare, and the removal of the code that they leave dead.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_MAXWELL_RECOVERY_H
#define SHADEROPT_LIB_TRANSFORMS_MAXWELL_RECOVERY_H

#include "shaderopt/Analysis/MaxwellBanks.h"
#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

namespace shaderopt::maxwell {

llvm::Value *stripBitCasts(llvm::Value *V);

/// "buf:c0:0x140", or with two places "tex:c3:0x20:c4:0x8".
std::string getSlotName(StringRef Kind, HandleSource Source);

/// If the shader has a fence for the whole device, lets other workgroups see
/// the writable resources from \p First on. The code does not say which matter.
void markCoherent(llvm::Module &M, Interface &IF, size_t First);

/// Erases instructions once a pass is done, with all that only they used.
class Leftovers {
public:
  /// \p V goes if nothing uses it by then.
  void add(llvm::Value *V) { Candidates.emplace_back(V); }
  void replace(llvm::Instruction *Old, llvm::Value *New) {
    Old->replaceAllUsesWith(New);
    add(Old);
  }
  /// Erases \p I now, whatever its effects.
  void erase(llvm::Instruction *I);
  /// Returns what a pass returns.
  llvm::PreservedAnalyses sweep();

private:
  SmallVector<llvm::WeakVH, 16> Candidates;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_TRANSFORMS_MAXWELL_RECOVERY_H
