//===- Text.h - Collects and wraps text -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// GLSL is printed in very many small pieces, which a stream without a buffer
/// takes one call at a time.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_TEXT_H
#define SHADEROPT_LIB_TARGETS_GLSL_TEXT_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/raw_ostream.h"

namespace shaderopt::glsl {

/// As raw_string_ostream, but buffered.
class TextStream final : public raw_ostream {
public:
  TextStream() { SetBuffer(Buffer, sizeof(Buffer)); }
  ~TextStream() override {
    // The base class wants an empty buffer.
    flush();
  }

  /// All that has been written, until more is.
  StringRef str() {
    if (Text.empty())
      return {Buffer, GetNumBytesInBuffer()};
    flush();
    return Text;
  }

private:
  void write_impl(const char *Data, size_t Size) override {
    Text.append(Data, Size);
  }
  uint64_t current_pos() const override { return Text.size(); }

  char Buffer[2048];
  std::string Text;
};

/// Prints statements, and breaks each long line where it is least nested.
void printWrapped(raw_ostream &OS, StringRef Statements);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_TEXT_H
