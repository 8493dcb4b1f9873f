//===- Precision.h - Relaxed precision --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks the float instructions that a device may compute with 16 bits, which
/// SPIR-V calls `RelaxedPrecision` and GLSL `mediump`.
///
/// The mark is the metadata `!shader.relaxed`. A pass that does not know it
/// drops it when it merges instructions, which only adds precision.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_PRECISION_H
#define SHADEROPT_IR_PRECISION_H

#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/Instruction.h"

namespace shaderopt {

inline constexpr llvm::StringLiteral RelaxedMetadata = "shader.relaxed";

inline bool isRelaxed(const llvm::Value *V) {
  const auto *I = llvm::dyn_cast<llvm::Instruction>(V);
  return I && I->hasMetadataOtherThanDebugLoc() &&
         I->hasMetadata(RelaxedMetadata);
}

/// Whether \p T is a scalar, vector or matrix of 32-bit floats. Integers are
/// never relaxed: the IR does not know which way to extend them.
bool canBeRelaxed(const llvm::Type *T);

/// Does nothing unless the type of \p I can be relaxed.
void setRelaxed(llvm::Instruction &I, bool Relaxed = true);

/// Remembers where a block ends. A front end makes one before it lowers an
/// instruction, so that it can relax what it has built for that.
class BlockEnd {
public:
  explicit BlockEnd(llvm::BasicBlock &Block)
      : Block(Block), Last(Block.empty() ? nullptr : &Block.back()) {}

  /// Relaxes the arithmetic and the samples that have been appended since.
  /// Returns whether there was any, and so Promises::RelaxedArithmetic holds.
  bool relaxAppended() const;

private:
  llvm::BasicBlock &Block;
  llvm::Instruction *Last;
};

} // namespace shaderopt

#endif // SHADEROPT_IR_PRECISION_H
