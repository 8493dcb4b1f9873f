//===- ReadIR.h - Reading shader IR -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses shader IR from text or bitcode.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_READIR_H
#define SHADEROPT_LIB_DRIVER_READIR_H

#include "shaderopt/Support/InstructionStarts.h"
#include "shaderopt/Support/LLVM.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace shaderopt {

/// Whether \p Bytes start as the bitcode of today's LLVM does. DXIL does not.
bool isShaderBitcode(ArrayRef<uint8_t> Bytes);

/// Parses, and does not verify. Only text fills \p Starts.
Expected<std::unique_ptr<llvm::Module>>
readIR(ArrayRef<uint8_t> Bytes, bool IsText, llvm::LLVMContext &Context,
       InstructionStarts *Starts = nullptr);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_READIR_H
