//===- FunctionWriter.h - Control flow in SPIR-V ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes an entry point's function, block for block.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_SPIRV_FUNCTIONWRITER_H
#define SHADEROPT_LIB_TARGETS_SPIRV_FUNCTIONWRITER_H

#include "OperationWriter.h"

namespace shaderopt::spirv::writer {

/// Returns the function's id.
Id writeFunction(WriterContext &W, OperationWriter &Operations,
                 const llvm::Function &F);

} // namespace shaderopt::spirv::writer

#endif // SHADEROPT_LIB_TARGETS_SPIRV_FUNCTIONWRITER_H
