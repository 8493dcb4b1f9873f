//===- Files.h - Writing outputs --------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes output files so that each is either whole or untouched.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_FILES_H
#define SHADEROPT_TOOLS_SHADER_OPT_FILES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"

namespace shaderopt::tool {

/// Whether two paths, which need not exist yet, name one regular file.
bool isSameOutput(StringRef A, StringRef B);

struct OutputFile {
  /// `-` is standard output.
  std::string Path;
  StringRef Content;
};

/// Writes the outputs of one thread.
class OutputWriter {
public:
  OutputWriter();

  /// Writes each file beside its place, and renames them only once all are
  /// written. An error or a signal before that leaves every path as it was.
  Error write(ArrayRef<OutputFile> Files);

private:
  /// A file that is written, and waits to be renamed.
  struct Staged {
    llvm::SmallString<128> Path;
    StringRef Temporary;
  };

  Error stage(const OutputFile &File, SmallVectorImpl<Staged> &Waiting);

  /// How the names of this writer's temporary files start.
  llvm::SmallString<32> Prefix;
  /// The paths that a signal removes. LLVM's list of them only grows, and each
  /// call walks all of it, so they are used again. Nor does sys::fs::TempFile
  /// serve: it rewrites each `%` in a folder's name.
  llvm::StringSet<> Temporaries;
};

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_FILES_H
