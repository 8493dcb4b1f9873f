//===- Steps.h - The steps of legalization ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares each legalizing pass as a function that returns whether it changed
/// the module, and the helpers that those functions share.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_LEGALIZE_STEPS_H
#define SHADEROPT_LIB_TRANSFORMS_LEGALIZE_STEPS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {
struct Interface;
struct LegalizeOptions;
} // namespace shaderopt

namespace shaderopt::legalize {

Expected<bool> resolveHandles(llvm::Module &M, Interface &IF);
Expected<bool> legalizeBuffers(llvm::Module &M, Interface &IF);
Expected<bool> expandMemory(llvm::Module &M);
Expected<bool> expandAtomics(llvm::Module &M);
Expected<bool> expandIntrinsics(llvm::Module &M,
                                const LegalizeOptions &Options);
Expected<bool> resolvePointers(llvm::Module &M);
Expected<bool> flattenVariables(llvm::Module &M, Interface &IF);
Expected<bool> splitAggregates(llvm::Module &M);
/// Also splits the vectors of the scalars that \p IsLacking accepts, where an
/// instruction can be split.
Expected<bool>
splitVectors(llvm::Module &M,
             llvm::function_ref<bool(llvm::Type *)> IsLacking = nullptr);
/// Without \p HasInt64, `i64` is split too, where an instruction can be.
Expected<bool> splitIntegers(llvm::Module &M, bool HasInt64 = true);
/// Computes on the bits of scalar doubles, where an instruction can.
Expected<bool> softenDoubles(llvm::Module &M);
Expected<bool> legalizeInstructions(llvm::Module &M);

/// Whether `expandIntrinsics` replaces the calls of \p F for every target.
bool mustBeExpanded(const llvm::Function &F);

/// A load that `legalizeBuffers` would replace, or null.
const llvm::Instruction *findIllegalBufferLoad(const llvm::Module &M,
                                               const Interface &IF);

/// Whether `legalizeInstructions` replaces \p I.
bool isOddInstruction(const llvm::Instruction &I);

/// Whether \p I loads or stores through a null or undefined pointer. LLVM's
/// passes leave such accesses in code that never runs.
bool accessesNoVariable(const llvm::Instruction &I);

/// Runs a step as a pass.
llvm::PreservedAnalyses
runStep(llvm::function_ref<Expected<bool>(llvm::Module &)> Step,
        llvm::Module &M);
llvm::PreservedAnalyses
runStep(llvm::function_ref<Expected<bool>(llvm::Module &, Interface &)> Step,
        llvm::Module &M, llvm::ModuleAnalysisManager &AM);

/// The most scalars that one value is split into.
constexpr unsigned MaxParts = 1 << 16;

/// The instructions of \p M for which \p Test holds, in their order.
SmallVector<llvm::Instruction *, 8>
findInstructions(llvm::Module &M,
                 llvm::function_ref<bool(llvm::Instruction &)> Test);

/// Erases \p Old. \p New takes its place, if it has a result.
void replace(llvm::Instruction &Old, llvm::Value *New);

/// Erases what has no effect, cycles of phis too.
void eraseDeadCode(llvm::Module &M);

/// The type of all the scalars in \p T; null if they differ or are `i1`.
llvm::Type *getUniformScalarType(llvm::Type *T);

/// Whether other invocations access the memory that \p Pointer points into.
bool isSharedMemory(const llvm::Value *Pointer);

/// "unsupported instruction 'udiv' on i128".
Error makeUnsupportedError(const llvm::Instruction &I, const llvm::Type *T);

} // namespace shaderopt::legalize

#endif // SHADEROPT_LIB_TRANSFORMS_LEGALIZE_STEPS_H
