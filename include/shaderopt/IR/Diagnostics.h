//===- Diagnostics.h - Errors and warnings from passes ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reports errors and warnings from passes. A pass cannot return an Error, so
/// it reports through the context, as LLVM's passes do. The driver stops at the
/// first error, and `opt` prints it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_DIAGNOSTICS_H
#define SHADEROPT_IR_DIAGNOSTICS_H

#include "shaderopt/Support/LLVM.h"

namespace llvm {
class DiagnosticInfo;
class LLVMContext;
} // namespace llvm

namespace shaderopt {

/// Refuses the shader as unsupported. The pass must still leave IR that LLVM
/// can destroy.
void reportError(llvm::LLVMContext &C, const Twine &Message);
/// Refuses it with the kind and place of \p E, unless that is success. Returns
/// whether there was an error.
bool reportError(llvm::LLVMContext &C, Error E);
void reportWarning(llvm::LLVMContext &C, const Twine &Message);

/// For a diagnostic handler: the error that \p Info reports.
Error getReportedError(const llvm::DiagnosticInfo &Info);

} // namespace shaderopt

#endif // SHADEROPT_IR_DIAGNOSTICS_H
