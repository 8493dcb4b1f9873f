//===- Extent.h - Where a shader ends ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes how far a shader reaches in a file that may hold other data after
/// it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_EXTENT_H
#define SHADEROPT_FRONTENDS_EXTENT_H

#include <cstddef>
#include <cstdint>

namespace shaderopt {

/// What a format's lengths and end marks say about the bytes after its magic
/// number. Finding that takes much less time than parsing the instructions.
struct Extent {
  enum Verdict : uint8_t {
    /// The bytes are something else that starts with the same number.
    NoShader,
    /// A shader starts here, but its end is missing.
    CutShort,
    Whole,
  };

  Verdict Kind = NoShader;
  /// The size of a whole shader, or else how many bytes were examined.
  size_t Size = 0;
};

} // namespace shaderopt

#endif // SHADEROPT_FRONTENDS_EXTENT_H
