//===- Arithmetic.h - LLVM's arithmetic in SPIR-V ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the instructions and intrinsics that only compute a value.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_ARITHMETIC_H
#define SHADEROPT_LIB_TARGETS_SPIRV_ARITHMETIC_H

#include "WriterContext.h"

namespace shaderopt::spirv::writer {

/// Writes \p I and returns its id. Returns None if the users of \p I write it
/// as a part of their own instructions.
Id writeArithmetic(WriterContext &W, const llvm::Instruction &I);
Id writeIntrinsic(WriterContext &W, const llvm::CallInst &Call);

/// Keeps a driver from fusing \p Result, if \p I is precise. Returns \p Result.
Id keepPrecise(WriterContext &W, Id Result, const llvm::Instruction &I);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_ARITHMETIC_H
