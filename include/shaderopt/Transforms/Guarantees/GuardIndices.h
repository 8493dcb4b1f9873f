//===- GuardIndices.h - Guards the indices of arrays ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-guard-indices, which makes out-of-bounds array accesses
/// harmless, as games expect.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_GUARANTEES_GUARDINDICES_H
#define SHADEROPT_TRANSFORMS_GUARANTEES_GUARDINDICES_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

struct GuardIndicesOptions {
  /// The device makes loads from workgroup memory harmless by itself.
  bool SafeSharedLoads = false;
};

llvm::Expected<GuardIndicesOptions>
parseGuardIndicesOptions(llvm::StringRef Parameters);

/// Makes an access past the end of an array harmless: a store or an atomic
/// operation is dropped, and a load gives 0. A load from workgroup memory reads
/// some element of the array instead. Loads from a vertex that the primitive or
/// the patch does not have give 0 too.
///
///     %p = getelementptr [4 x float], ptr @x, i32 0, i32 %i
///     store float %v, ptr %p
///     %q = getelementptr [4 x float], ptr @x, i32 0, i32 %j
///     %w = load float, ptr %q
///
/// becomes, with a fifth element in `@x` that is always 0:
///
///     %inside = icmp ult i32 %i, 4
///     br i1 %inside, label %store, label %next
///     ...
///     %k = call i32 @llvm.umin.i32(i32 %j, i32 4)
///     %q = getelementptr [5 x float], ptr @x, i32 0, i32 %k
///
/// Requires: each array is indexed by a `getelementptr` instruction that has
///           the array's type and `i32` indices, as front ends make it, and no
///           specialization constant sizes it. Run it before LLVM's passes.
/// Ensures:  each such index is guarded, unless the instruction is `inbounds`,
///           or the index's operands, a dominating branch or a loop's exit test
///           prove that it is in range.
class GuardIndicesPass : public llvm::PassInfoMixin<GuardIndicesPass> {
public:
  explicit GuardIndicesPass(GuardIndicesOptions Options = {})
      : Options(Options) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  void printParameters(llvm::raw_ostream &OS) const;
  static bool isRequired() { return true; }

private:
  GuardIndicesOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_GUARANTEES_GUARDINDICES_H
