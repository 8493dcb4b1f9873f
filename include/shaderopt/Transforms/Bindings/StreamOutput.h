//===- StreamOutput.h - Capture outputs in buffers --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-stream-output, which assigns outputs to stream output
/// (transform feedback) buffers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUT_H
#define SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUT_H

#include "shaderopt/Transforms/Bindings/StreamOutputOptions.h"
#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Gives outputs their offsets in stream output buffers. Vulkan and OpenGL
/// capture whole variables, once each. So a part of an output, or an output
/// that is captured twice, is copied to a new output before each vertex is
/// emitted. So is a built-in, which later passes may adjust for the rasterizer.
/// With `0:position.xy`,
///
///     ret void
///
/// becomes
///
///     %xy = call <2 x float> @llvm.shader.output.load(position, 0, 0)
///     call void @llvm.shader.output.store(new output, 0, 0, %xy)
///     ret void
///
/// Ensures:  new outputs have no location yet.
/// Refuses:  a stage that makes no vertices; a name that fits no output, or
///           several; a buffer that two streams feed; a stride that is too
///           short; an output that is not 32 or 64 bits wide.
class StreamOutputPass : public llvm::PassInfoMixin<StreamOutputPass> {
public:
  explicit StreamOutputPass(StreamOutputOptions Options)
      : Options(std::move(Options)) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
  void printParameters(llvm::raw_ostream &OS) const { Options.print(OS); }

private:
  StreamOutputOptions Options;
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUT_H
