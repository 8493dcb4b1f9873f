//===- TraceBuffers.h - Traces addresses to storage buffers -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces addresses to storage buffers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H
#define SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H

#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Finds the word of a constant bank that each global address was computed
/// from, and makes the access one to the storage buffer `buf:c<bank>:<offset>`,
/// at the rest of the sum. A choice of addresses becomes a choice of handles. A
/// buffer that nothing writes is read-only.
///
/// Requires: products are no `maxwell.xmad`s, which would hide an address.
/// Ensures:  no `maxwell.buffer` is left.
/// Refuses:  an address that is not one base from a bank plus an offset.
class TraceBuffersPass : public llvm::PassInfoMixin<TraceBuffersPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_TRACEBUFFERS_H
