//===- Extract.h - Shaders inside other files -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the shaders in a file of any layout, such as an effect, a cache, an
/// engine's wrapper or a C header.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_EXTRACT_H
#define SHADEROPT_DRIVER_EXTRACT_H

#include "shaderopt/Driver/Options.h"
#include <optional>
#include <string>
#include <vector>

namespace shaderopt {

struct FoundShader {
  InputFormat Format;
  /// The name of the C array that holds it. It is empty in a binary file.
  std::string Array;
  /// Where it starts in the file or the array.
  size_t Offset = 0;
  std::vector<uint8_t> Bytes;
};

struct Extraction {
  /// In the order of the file.
  std::vector<FoundShader> Shaders;
  /// They name the shaders that were left out because they are damaged.
  std::vector<std::string> Warnings;
};

/// Finds every shader of the format \p Only, or of any format. Each is checked
/// by parsing it. The time taken is in proportion to the size of \p File.
Expected<Extraction> extractShaders(ArrayRef<uint8_t> File,
                                    std::optional<InputFormat> Only = {});

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_EXTRACT_H
