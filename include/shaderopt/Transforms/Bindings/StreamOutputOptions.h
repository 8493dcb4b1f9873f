//===- StreamOutputOptions.h - What stream output captures ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options that lay out the stream output (transform feedback)
/// buffers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUTOPTIONS_H
#define SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUTOPTIONS_H

#include "shaderopt/Support/LLVM.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace shaderopt {

/// A part of each vertex's record, as in D3D11_SO_DECLARATION_ENTRY.
struct StreamOutputEntry {
  /// A semantic with its index, a built-in, a variable's name, or
  /// `location<n>`. Empty for a gap.
  std::string Name;
  /// Needed only if several streams have the name.
  std::optional<unsigned> Stream;
  unsigned FirstComponent = 0;
  /// 0 for all. For a gap, its 32-bit words.
  unsigned Components = 0;
};

struct StreamOutputBuffer {
  std::vector<StreamOutputEntry> Entries;
  /// The bytes from one record to the next; 0 if they are packed.
  unsigned Stride = 0;
};

struct StreamOutputOptions {
  static constexpr unsigned MaxBuffers = 4;
  /// Direct3D's limit on a stride.
  static constexpr unsigned MaxStride = 2048;

  std::array<StreamOutputBuffer, MaxBuffers> Buffers;

  bool empty() const;

  /// Appends `<buffer>:<item>,...`, where an item is
  /// `<name>[.xyzw][@<stream>]`, `skip=<bytes>` or `stride=<bytes>`.
  Error add(StringRef Text);
  /// Prints these as the parameters of a pass.
  void print(raw_ostream &OS) const;
};

/// Reads `<buffer>:<item>;...`.
Expected<StreamOutputOptions> parseStreamOutputOptions(StringRef Parameters);

} // namespace shaderopt

#endif // SHADEROPT_TRANSFORMS_BINDINGS_STREAMOUTPUTOPTIONS_H
