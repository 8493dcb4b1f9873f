//===- Version.cpp - The tool's version -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the version and the commit. This is the only file that a new commit
/// compiles again.
///
//===----------------------------------------------------------------------===//

#include "Version.h"
#include "Commit.inc"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

void shaderopt::tool::printVersion(raw_ostream &OS) {
  OS << "shader-opt " SHADEROPT_VERSION " (LLVM " LLVM_VERSION_STRING
        ") commit " SHADEROPT_COMMIT "\n";
}
