//===- Rebuild.h - A DXIL module as LLVM sees it ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns checked bitcode into an llvm::Module that says the same, so that LLVM
/// can print a file that its own reader could not be trusted with.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_REBUILD_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_REBUILD_H

#include "Bitcode.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt::dxil {

/// Fills the empty module \p To. Debug information is left out, and of the
/// attributes only those of whole functions that DXIL defines are kept.
Error rebuild(const bc::Module &From, llvm::Module &To);

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_REBUILD_H
