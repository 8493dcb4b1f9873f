//===- IndexMembers.h - Leads indices to members ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-index-members, which turns a run-time index into a constant
/// buffer into an index into one array member.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_READABILITY_INDEXMEMBERS_H
#define SHADEROPT_TRANSFORMS_READABILITY_INDEXMEMBERS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A run-time index into one of Direct3D's constant buffers counts rows, and
/// may run from one member into the next. Where its range shows that it stays
/// in one array, this pass makes it an index into that array, and records the
/// range. GLSL can then name the member.
///
///     %first = shl i32 %i, 1                ; %i is at most 3
///     %row = add i32 %first, 5
///     call @llvm.shader.buffer.load(%buffer, %row, 16, 0)
///
/// becomes, in an array of four elements of two rows that starts at row 4,
///
///     call @llvm.shader.buffer.load(%buffer, range(i32 0, 4) %i, 32, 80)
///
/// Of any other index, only a constant term moves into the offset.
///
/// Ensures:  legal IR stays legal, and the control flow is unchanged.
class IndexMembersPass : public llvm::PassInfoMixin<IndexMembersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_READABILITY_INDEXMEMBERS_H
