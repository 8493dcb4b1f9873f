//===- Text.h - Collects and wraps text -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares a buffered string stream, and the wrapping of long lines. GLSL is
/// printed in very many small pieces, which are slow without a buffer.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_TEXT_H
#define SHADEROPT_LIB_TARGETS_GLSL_TEXT_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"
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

/// Collects the items of a layout qualifier. It prints with a space after it,
/// or as nothing if it has none.
class LayoutQualifier {
public:
  void add(const Twine &Item) {
    if (!Items.empty())
      Items += ", ";
    Item.toVector(Items);
  }
  void add(StringRef Key, unsigned Number) { add(Key + " = " + Twine(Number)); }

  friend raw_ostream &operator<<(raw_ostream &OS, const LayoutQualifier &Q) {
    return Q.Items.empty() ? OS : OS << "layout(" << Q.Items << ") ";
  }

private:
  llvm::SmallString<64> Items;
};

/// Prints statements, and breaks each long line where it is least nested.
void printWrapped(raw_ostream &OS, StringRef Statements);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_TEXT_H
