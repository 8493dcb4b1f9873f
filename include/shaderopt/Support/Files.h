//===- Files.h - Reading files, and temporary ones --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads files and pipes up to the size limit for inputs, and creates temporary
/// files.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_FILES_H
#define SHADEROPT_SUPPORT_FILES_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
#include <vector>

namespace shaderopt {

/// The largest input, in bytes. Real shaders stay below a few megabytes.
constexpr size_t MaxInputSize = 256 << 20;

/// Reads \p File to its end. A pipe or a device that goes on past MaxInputSize
/// is refused at that point. An error does not name the file.
Expected<std::vector<uint8_t>> readUpToLimit(llvm::sys::fs::file_t File);
Expected<std::vector<uint8_t>> readUpToLimit(StringRef Path);

/// A temporary file, which is removed when this object is destroyed.
class ScratchFile {
public:
  Error create(StringRef Suffix, StringRef Content = "");

  StringRef path() const { return Path; }

  /// Empty if it cannot be read.
  std::string read() const;

private:
  llvm::SmallString<128> Path;
  llvm::FileRemover Remover;
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_FILES_H
