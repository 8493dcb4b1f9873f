//===- AssignArguments.cpp - Resources as kernel arguments ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assigns each buffer its arguments of the OpenCL kernel. It also checks that
/// OpenCL can express the interface.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/OpenCL/AssignArguments.h"
#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/IR/Diagnostics.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/Support/Error.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static Error checkModes(const Interface &IF) {
  if (IF.Stage != Stage::Compute)
    return makeError(
        unsupported("OpenCL output takes only compute shaders, and this is a "
                    "{0} shader"),
        getEnumName(IF.Stage));
  if (!IF.SpecializedArrays.empty() ||
      any_of(IF.Modes.WorkgroupSizeConstants,
             [](unsigned Constant) { return Constant != Unassigned; }))
    return makeError(
        unsupported("OpenCL output has no workgroup or array whose size is a "
                    "specialization constant; give --freeze-spec-constants"));
  return Error::success();
}

static Error assignArguments(const Module &M, Interface &IF,
                             const BitVector &Used) {
  uint64_t Next = 0;
  for (auto [Index, R] : enumerate(IF.Resources)) {
    R.Set = R.Binding = Unassigned;
    if (!Used[Index])
      continue;
    if (!R.isBuffer())
      return atUseOfResource(
          M, Index,
          makeError(
              unsupported(
                  "{0} is a {1}, and OpenCL output has only plain buffers"),
              R.getSlot(), getEnumName(R.Descriptor)));
    if (R.Count == 0)
      return atUseOfResource(
          M, Index,
          makeError(
              unsupported("{0} is an unbounded array, which OpenCL output does "
                          "not have"),
              R.getSlot()));
    R.Set = 0;
    if (R.AliasOf != Unassigned) {
      if (R.Count > IF.Resources[R.AliasOf].Count)
        return atUseOfResource(
            M, Index,
            makeError(
                unsupported("{0} is declared twice, as arrays of different "
                            "lengths, which OpenCL output cannot express"),
                R.getSlot()));
      R.Binding = IF.Resources[R.AliasOf].Binding;
      continue;
    }
    R.Binding = Next;
    Next += uint64_t(R.Count) * ArgumentsPerBuffer;
    if (Next > MaxKernelArguments)
      return atUseOfResource(
          M, Index,
          makeError(
              pastLimit("{0} takes the kernel past the limit of {1} arguments"),
              R.getSlot(), MaxKernelArguments));
  }
  return Error::success();
}

PreservedAnalyses AssignArgumentsPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  Interface *IF = getInterface(M, AM);
  if (IF && !reportError(M.getContext(), checkModes(*IF)))
    reportError(M.getContext(),
                assignArguments(M, *IF, findUsedResources(M, *IF)));
  return PreservedAnalyses::all();
}
