//===- Kernel.h - Shader IR as SPIR -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the helpers that lower operations to SPIR. That is the LLVM IR that
/// SPIRV-LLVM-Translator reads, in which OpenCL's library is called by mangled
/// names.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_OPENCL_KERNEL_H
#define SHADEROPT_LIB_TRANSFORMS_OPENCL_KERNEL_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt::opencl {

/// SPIR's address spaces. Private and workgroup memory have the same numbers as
/// in shader IR.
enum SPIRSpace : unsigned { GlobalSpace = 1, ConstantSpace = 2 };

/// Calls a function of OpenCL's library. Integers are unsigned unless
/// \p IsSigned.
llvm::CallInst *callLibrary(ShaderBuilder &B, StringRef Name,
                            llvm::Type *Result,
                            ArrayRef<llvm::Value *> Arguments,
                            bool IsSigned = false);

/// Replaces arithmetic with OpenCL's functions. Null if \p Call is none.
llvm::Value *lowerMath(ShaderBuilder &B, llvm::CallInst &Call);

/// Replaces a load, store, atomic access or size query of a buffer. Gives the
/// result, if there is one.
llvm::Value *lowerBufferAccess(ShaderBuilder &B, const Interface &IF,
                               ShaderOp &Access);

/// An atomic access to global or workgroup memory, which gives the old value.
llvm::Value *createAtomic(ShaderBuilder &B, llvm::Value *Pointer,
                          AtomicKind Kind, llvm::Value *V,
                          llvm::Value *Expected);

} // namespace shaderopt::opencl

#endif // SHADEROPT_LIB_TRANSFORMS_OPENCL_KERNEL_H
