//===- TraceHandles.h - Traces handles to textures and images ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Traces handles to textures and images.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_MAXWELL_TRACEHANDLES_H
#define SHADEROPT_TRANSFORMS_MAXWELL_TRACEHANDLES_H

#include "shaderopt/IR/MaxwellHost.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt::maxwell {

/// Finds the words of a constant bank that each handle came from, declares the
/// texture or image of that slot as the host describes it, and fits the
/// accesses to it: their types, a raw texel's packing, and what a query gives.
///
/// Ensures:  no `maxwell.texture`, `maxwell.image` or `maxwell.query` is left.
/// Refuses:  a handle from elsewhere, an indexed one with no count, and an
///           access that does not suit the host's shape or format.
class TraceHandlesPass : public llvm::PassInfoMixin<TraceHandlesPass> {
public:
  /// The callback of \p Given must outlive the pass.
  explicit TraceHandlesPass(const Host &Given = {})
      : Outside{Given.Presets, /*Banks=*/{}, Given.Callback} {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  Host Outside;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_TRACEHANDLES_H
