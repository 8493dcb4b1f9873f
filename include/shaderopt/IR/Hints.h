//===- Hints.h - Hints for loops and branches -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads and writes a source's requests to unroll a loop or to flatten a
/// branch. They are LLVM's own metadata: `!llvm.loop` on a loop's back edges,
/// which LLVM's unroller obeys, and `!hlsl.controlflow.hint` on a branch.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_HINTS_H
#define SHADEROPT_IR_HINTS_H

#include <cstdint>

namespace llvm {
class Instruction;
class LLVMContext;
class MDNode;
} // namespace llvm

namespace shaderopt {

struct LoopHint {
  enum KindType : uint8_t { None, Unroll, DontUnroll };
  KindType Kind = None;
  /// The number of iterations to unroll at a time, or 0.
  unsigned Count = 0;
};

/// The numbers are those of the metadata.
enum class BranchHint : uint8_t { None, DontFlatten, Flatten };

/// The `!llvm.loop` for all back edges of one loop; null if \p Hint is empty.
llvm::MDNode *createLoopID(llvm::LLVMContext &C, LoopHint Hint);
LoopHint getLoopHint(const llvm::Instruction &BackEdge);

void setBranchHint(llvm::Instruction &Branch, BranchHint Hint);
BranchHint getBranchHint(const llvm::Instruction &Branch);

} // namespace shaderopt

#endif // SHADEROPT_IR_HINTS_H
