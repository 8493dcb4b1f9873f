//===- TraceHandles.h - Traces handles to textures and images ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-maxwell-handles, which turns Maxwell's texture and image
/// handles into declared resources.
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
///     %word = buffer.load(%c2, 0, 0, 32)
///     %t = maxwell.texture(%word, ...)     %t = handle(tex:c2:0x20)
///
/// A handle from elsewhere indexes the pools of textures and samplers.
///
/// Ensures:  no `maxwell.texture`, `maxwell.image` or `maxwell.query` is left.
/// Refuses:  an indexed handle with no count, and an access that does not suit
///           the host's format. A lenient host gets a warning and zeros.
class TraceHandlesPass : public llvm::PassInfoMixin<TraceHandlesPass> {
public:
  /// The callback of \p Given must outlive the pass.
  explicit TraceHandlesPass(const Host &Given = {})
      : Outside{Given.Presets, /*Banks=*/{}, Given.Callback, Given.Lenient} {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }

private:
  Host Outside;
};

} // namespace shaderopt::maxwell

#endif // SHADEROPT_TRANSFORMS_MAXWELL_TRACEHANDLES_H
