//===- InferCoherence.h - Decides what is coherent --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-infer-coherence, which marks the buffers and images through
/// which invocations communicate as coherent.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_INFERCOHERENCE_H
#define SHADEROPT_TRANSFORMS_BINDINGS_INFERCOHERENCE_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// A barrier of the IR orders all accesses to the classes of memory that it
/// names. In SPIR-V and GLSL it orders only the accesses to coherent memory, so
/// this pass marks the memory through which invocations can communicate.
///
///     call void @llvm.shader.buffer.store.i32(%data, ...)
///     call void @llvm.shader.barrier(i32 2, i32 2, i32 1)
///     %x = call i32 @llvm.shader.buffer.load.i32.rwbuffer(%data, ...)
///
///     before: !{!"descriptor", !"storage_buffer", ...}
///     after:  !{!"descriptor", !"storage_buffer", ..., !"coherent", i1 true}
///
/// Ensures:  a buffer or image is coherent if a barrier names its class and the
///           shader both reads and writes it, other than by atomics alone.
///           Device addresses count as one buffer. They are also coherent if a
///           UAV is, since a root signature may have made an address of it.
class InferCoherencePass : public llvm::PassInfoMixin<InferCoherencePass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_INFERCOHERENCE_H
