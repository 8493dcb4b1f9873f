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

/// Relaxes the arithmetic and the samples in \p Block that come after \p Last,
/// or all of them if that is null. A front end calls this once it has lowered
/// an instruction.
/// Returns whether there was any, and so Promises::RelaxedArithmetic holds.
bool relaxAfter(llvm::BasicBlock &Block, llvm::Instruction *Last);

} // namespace shaderopt

#endif // SHADEROPT_IR_PRECISION_H
