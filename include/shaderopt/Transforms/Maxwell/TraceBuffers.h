//===- TraceBuffers.h - Traces addresses to storage buffers -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-buffers, which turns Maxwell's global memory
/// accesses into accesses to storage buffers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H
#define SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H

#include "shaderopt/IR/MaxwellHost.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Finds the word of a constant bank that each global address was computed
/// from, and makes the access one to the storage buffer `buf:c<bank>:<offset>`,
/// at the rest of the sum. A choice of addresses becomes a choice of handles. A
/// buffer that nothing writes is read-only.
///
///     %low = add i32 %base, %skip
///     %at = maxwell.buffer(%low, %high)    %i = lshr i32 %skip, 2
///     buffer.load(%at, 0, 0, 0)            buffer.load(%buffer, %i, 4, 0)
///
/// An address that has no certain base is looked for at run time, in those
/// buffers and in the ones that the host names, or is a device address.
///
/// Requires: products are no `maxwell.xmad`s, which would hide an address.
/// Ensures:  no `maxwell.buffer` is left.
/// Refuses:  a search among no buffers, or among too many.
class TraceBuffersPass : public llvm::PassInfoMixin<TraceBuffersPass> {
public:
  /// The callback of \p Given must outlive the pass.
  explicit TraceBuffersPass(const Host &Given = {})
      : Outside{Given.Presets, /*Banks=*/{}, Given.Callback} {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  Host Outside;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H
