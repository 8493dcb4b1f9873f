//===- DeclarationPool.h - Reuses declarations ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reuses the declarations of operations across the modules of one context.
/// Creating them takes an eighth of the time of translating a small shader.
/// This header is internal.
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
