//===- ExtensionPoints.h - Where plugins add passes -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gathers the passes that plugins register at LLVM's extension points.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_EXTENSIONPOINTS_H
#define SHADEROPT_LIB_DRIVER_EXTENSIONPOINTS_H

#include "LLVMPasses.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace shaderopt {

/// The passes of the extension points that belong at \p Place, in the order
/// that they have in LLVM's own pipelines.
llvm::ModulePassManager buildExtensions(llvm::PassBuilder &Builder,
                                        ExtensionPlace Place, OptLevel Level);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_EXTENSIONPOINTS_H
