//===- Files.h - Reading inputs and writing outputs -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads input files, and writes output files so that each is either whole or
/// untouched.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_FILES_H
#define SHADEROPT_TOOLS_SHADER_OPT_FILES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

namespace shaderopt::tool {

/// Reads a file, or standard input for `-`.
Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(StringRef Path);

struct OutputFile {
  /// `-` is standard output.
  std::string Path;
  StringRef Content;
};

/// Writes each file beside its place, and renames them only once all are
/// written. An error or a signal before that leaves every path as it was.
Error writeOutputs(ArrayRef<OutputFile> Files);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_FILES_H
