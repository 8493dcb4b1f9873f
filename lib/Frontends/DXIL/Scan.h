//===- Scan.h - Lists what DXIL declares ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the scan of a DXIL program, from its metadata and its lowered code.
/// This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_SCAN_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_SCAN_H

#include "Program.h"

namespace shaderopt {
struct ShaderScan;
} // namespace shaderopt

namespace shaderopt::dxil {

/// \p M and \p IF are what \p P was lowered to.
void describe(const Program &P, const llvm::Module &M, const Interface &IF,
              ShaderScan &Out);

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_SCAN_H
