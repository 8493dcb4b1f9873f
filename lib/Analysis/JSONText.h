//===- JSONText.h - Prints JSON quickly -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints JSON as `llvm::json::OStream` does with an indentation of 2, but
/// faster, for keys that need no escapes. That class builds a value and checks
/// its encoding for each attribute, which takes a quarter as long as a small
/// shader's translation.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_ANALYSIS_JSONTEXT_H
#define SHADEROPT_LIB_ANALYSIS_JSONTEXT_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <charconv>

namespace shaderopt {

class JSONText {
public:
  /// Starts a member of an object. Its value must follow.
  LLVM_ATTRIBUTE_ALWAYS_INLINE JSONText &key(StringRef Name) {
    item();
    put("\"");
    put(Name);
    put("\": ");
    return *this;
  }
  /// Starts an element of an array. Its value must follow.
  JSONText &item() {
    if (!std::exchange(IsFirst, false))
      put(",");
    newLine();
    return *this;
  }

  void null() { put("null"); }
  void flag(bool Value) { put(Value ? StringRef("true") : StringRef("false")); }
  void number(uint64_t Value) {
    char Digits[std::numeric_limits<uint64_t>::digits10 + 1];
    put(StringRef(Digits,
                  std::to_chars(Digits, std::end(Digits), Value).ptr - Digits));
  }
  /// For a name of the project's own, which needs no escapes.
  void word(StringRef Value) {
    put("\"");
    put(Value);
    put("\"");
  }
  /// For a text from the input, which need not be UTF-8.
  void text(StringRef Value) {
    if (llvm::all_of(Value, [](char C) {
          return llvm::isPrint(C) && C != '"' && C != '\\';
        }))
      return word(Value);
    llvm::raw_svector_ostream(Text) << llvm::json::Value(
        llvm::json::isUTF8(Value) ? Value.str() : llvm::json::fixUTF8(Value));
  }
  template <typename Fn> void object(Fn Members) { nest("{", Members, "}"); }
  template <typename Fn> void array(Fn Items) { nest("[", Items, "]"); }

  std::string finish() {
    put("\n");
    return std::string(Text);
  }

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE void put(StringRef Part) {
    Text.resize_for_overwrite(Text.size() + Part.size());
    std::memcpy(Text.end() - Part.size(), Part.data(), Part.size());
  }
  void newLine() {
    // The schema nests 7 deep. One copy of a fixed size is the quickest.
    static constexpr llvm::StringLiteral Line = "\n               ";
    assert(2 * Depth < Line.size() && "the schema nests deeper than it did");
    put(Line);
    Text.truncate(Text.size() - Line.size() + 1 + 2 * Depth);
  }
  template <typename Fn>
  void nest(StringRef Open, Fn Content, StringRef Close) {
    put(Open);
    ++Depth;
    IsFirst = true;
    Content();
    --Depth;
    if (!std::exchange(IsFirst, false))
      newLine();
    put(Close);
  }

  llvm::SmallString<4096> Text;
  size_t Depth = 0;
  bool IsFirst = true;
};

} // namespace shaderopt

#endif // SHADEROPT_LIB_ANALYSIS_JSONTEXT_H
