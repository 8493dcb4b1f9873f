//===- Registers.h - Builds SSA from register reads and writes --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds SSA form on the fly. A front end reads and writes the source's
/// registers as mutable variables, and this class inserts the phis, several
/// times faster than `mem2reg` would.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_REGISTERS_H
#define SHADEROPT_IR_REGISTERS_H

#include "shaderopt/IR/ShaderBuilder.h"
#include "llvm/ADT/DenseMap.h"

namespace shaderopt {

/// The registers of one function. A register is any number below 2^31 that the
/// front end chooses. It needs no declaration, starts as 0, and has no type: it
/// may be written as a `float` and read as an `i32`, or as any other type of
/// the same size.
///
/// Reads and writes happen at the end of the builder's block. Blocks may be
/// built in any order, and the graph may be irreducible.
class Registers {
public:
  explicit Registers(ShaderBuilder &B) : B(B) {}

  void write(unsigned Register, llvm::Value *V);
  llvm::Value *read(unsigned Register, llvm::Type *T);
  /// For moves: reads a register as the type that it has if that is known, and
  /// else as \p Fallback.
  llvm::Value *readAnyType(unsigned Register, llvm::Type *Fallback);

  /// Promises that \p Block gets no more predecessors, and that no register is
  /// written in its predecessors any more. This is optional. It lets reads in
  /// \p Block fold to known values at once, instead of going through a
  /// placeholder phi.
  void seal(llvm::BasicBlock *Block);

  /// Completes the phis, once every block has its terminator. Values that
  /// read() gave may be gone afterwards.
  void finish();

private:
  using BlockRegister = std::pair<llvm::BasicBlock *, unsigned>;

  llvm::Value *lookUp(unsigned Register, llvm::Type *T);

  ShaderBuilder &B;
  /// What a register holds at the end of a block, so far.
  llvm::DenseMap<BlockRegister, llvm::Value *> Values;
  /// The only predecessor of each sealed block that has just one.
  llvm::DenseMap<llvm::BasicBlock *, llvm::BasicBlock *> Parents;
  /// The placeholder phis, each with the register that it reads at the start of
  /// its block.
  SmallVector<std::pair<llvm::PHINode *, unsigned>, 0> Pending;
};

} // namespace shaderopt

#endif // SHADEROPT_IR_REGISTERS_H
