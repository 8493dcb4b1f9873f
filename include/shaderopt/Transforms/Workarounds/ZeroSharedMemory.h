//===- ZeroSharedMemory.h - Zeroes workgroup memory -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares shader-zero-shared-memory, which fills workgroup memory with zeros
/// at the start of a shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_WORKAROUNDS_ZEROSHAREDMEMORY_H
#define SHADEROPT_TRANSFORMS_WORKAROUNDS_ZEROSHAREDMEMORY_H

#include "llvm/IR/PassManager.h"

namespace shaderopt {

/// Makes the invocations of a workgroup fill its memory with zeros before they
/// start. Some games read shared memory that they have not written, and get
/// zeros on the drivers that they were tested with.
///
///     for (i = 0; i < length; i += workgroup size)
///       store 0, @shared[i + invocation]
///     call @llvm.shader.barrier(workgroup, workgroup, 2)
///
/// Refuses:  a workgroup or an array whose size is specialized.
class ZeroSharedMemoryPass : public llvm::PassInfoMixin<ZeroSharedMemoryPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
  static bool isRequired() { return true; }
};

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_WORKAROUNDS_ZEROSHAREDMEMORY_H
