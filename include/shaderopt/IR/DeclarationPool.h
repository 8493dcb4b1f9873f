//===- DeclarationPool.h - Reuses declarations ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Internal: declaring the operations that a small shader uses takes an eighth
/// of its translation, so modules of one context hand their declarations on.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_DECLARATIONPOOL_H
#define SHADEROPT_IR_DECLARATIONPOOL_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt {

/// Holds declarations that belong to no module. It must not outlive their
/// context.
class DeclarationPool {
public:
  /// Deletes the bodies of \p M's functions, and takes its declarations of
  /// operations and intrinsics. No pass may have changed their attributes.
  void reclaim(llvm::Module &M);

  /// Moves to \p M a declaration of \p Code, or for None of an intrinsic, that
  /// \p Fits accepts. Null if there is none, or if \p M has it already.
  llvm::Function *take(llvm::Module &M, OpCode Code,
                       llvm::function_ref<bool(const llvm::Function *)> Fits);

private:
  using Spare = std::unique_ptr<llvm::Function>;

  /// By OpCode.
  std::array<SmallVector<Spare, 0>, UINT8_MAX + 1> Spares;
};

} // namespace shaderopt

#endif // SHADEROPT_IR_DECLARATIONPOOL_H
