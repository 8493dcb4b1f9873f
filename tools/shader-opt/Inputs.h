//===- Inputs.h - The files that the tool reads -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the shaders, and remembers every file that the command line names for
/// reading, so that no output replaces one.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_INPUTS_H
#define SHADEROPT_TOOLS_SHADER_OPT_INPUTS_H

#include "shaderopt/Driver/Options.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>

namespace shaderopt::tool {

/// Reads a shader from a file, or from standard input for `-`.
Expected<std::vector<uint8_t>> readInput(StringRef Path,
                                         const TranslateOptions &Options);

/// Whether standard input is a file or a pipe with something in it. This waits
/// for the first byte.
bool hasPipedInput();

/// Files are told apart by device and inode, so links and other spellings of a
/// path make no difference. Only regular files count, since writing to a pipe
/// or a device replaces nothing.
class InputFiles {
public:
  /// Adds a shader to translate. `-` is standard input.
  void addShader(StringRef Path);
  /// Adds a file that an option names. No output may ever replace it.
  void addOther(StringRef Path);

  /// Refuses \p Output, which is `-` for standard output, if it is one of the
  /// files. It may be the shader \p Replaceable, unless that is empty.
  Error checkOutput(StringRef Output, StringRef Replaceable = "") const;

  /// The paths of all the files, in alphabetical order.
  std::vector<std::string> getPaths() const;

private:
  std::map<llvm::sys::fs::UniqueID, std::string> Shaders;
  std::map<llvm::sys::fs::UniqueID, std::string> Others;
};

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_INPUTS_H
