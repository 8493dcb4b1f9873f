//===- BuilderCache.h - Reuses what is slow to make -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps what LLVM is slow to make or to find, for the next module of the same
/// context: the declarations of operations, float constants and attributes.
/// They take a sixth of the time of translating a small shader.
/// This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_BUILDERCACHE_H
#define SHADEROPT_IR_BUILDERCACHE_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt {

/// Holds objects that belong to no module. It must not outlive their context.
class BuilderCache {
public:
  /// Deletes the bodies of \p M's functions, and takes its declarations of
  /// operations and intrinsics. No pass may have changed their attributes.
  void reclaim(llvm::Module &M);

  /// Moves to \p M a declaration of \p Code, or for None of an intrinsic, that
  /// \p Fits accepts. Null if there is none, or if \p M has it already.
  llvm::Function *take(llvm::Module &M, OpCode Code,
                       llvm::function_ref<bool(const llvm::Function *)> Fits);

  /// The place for the float constant that has \p Bits. It is null unless that
  /// constant has been stored there.
  llvm::ConstantFP *&findFloat(uint32_t Bits);

  /// Those of an entry point, by whether it flushes denormals; empty at first.
  std::array<llvm::AttributeList, 2> EntryAttributes;

private:
  using Spare = std::unique_ptr<llvm::Function>;

  /// By OpCode.
  std::array<SmallVector<Spare, 0>, UINT8_MAX + 1> Spares;
  std::array<std::pair<uint32_t, llvm::ConstantFP *>, 509> Floats = {};
};

} // namespace shaderopt

#endif // SHADEROPT_IR_BUILDERCACHE_H
