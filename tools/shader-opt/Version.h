//===- Version.h - The tool's version ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the answer to `--version`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADEROPT_VERSION_H
#define SHADEROPT_TOOLS_SHADEROPT_VERSION_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt::tool {

void printVersion(raw_ostream &OS);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADEROPT_VERSION_H
