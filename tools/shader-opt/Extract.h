//===- Extract.h - Writes the shaders inside files --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Carries out `--extract`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADEROPT_EXTRACT_H
#define SHADEROPT_TOOLS_SHADEROPT_EXTRACT_H

#include "CommandLine.h"

namespace shaderopt::tool {

class OutputWriter;

/// Writes each shader in \p Bytes to a file whose path starts with \p Stem, and
/// appends the paths to \p Written.
Error extractToFiles(ArrayRef<uint8_t> Bytes, StringRef Stem,
                     const Invocation &Work, OutputWriter &Writer,
                     std::vector<std::string> &Written,
                     std::vector<std::string> &Warnings);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADEROPT_EXTRACT_H
