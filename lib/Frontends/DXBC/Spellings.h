//===- Spellings.h - The words of a listing ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares how fxc spells the values in tokens. The printer and the assembler
/// share these tables.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_SPELLINGS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_SPELLINGS_H

#include "InstructionInfo.h"

namespace shaderopt::dxbc {

constexpr StringRef ComponentLetters = "xyzw";

/// A part of a mnemonic, such as the `sat` of `add_sat`.
struct Suffix {
  SuffixSet Set;
  StringRef Text;
  Field Bits;
  uint32_t Value;
};

/// In the order in which they are printed. A texture's dimension is not here.
ArrayRef<Suffix> getSuffixes();

/// The names of a field's values, indexed by value. A value without one is
/// written as a number.
struct Keywords {
  char Letter;
  const char *What;
  Field Bits;
  ArrayRef<StringRef> Names;
  /// Whether the field is in the first literal word, not in the opcode token.
  bool InWord = false;
};

/// The field that `$` and \p Letter stand for in a syntax, or null.
const Keywords *findKeywords(char Letter);

// Each of these is indexed by the value that it names.
ArrayRef<StringRef> getProfileNames();
ArrayRef<StringRef> getDimensionNames();
ArrayRef<StringRef> getReturnTypeNames();
ArrayRef<StringRef> getPrecisionNames();
/// Indexed by bit.
ArrayRef<StringRef> getGlobalFlagNames();

/// Prints the name of \p Value, or else the number.
void printName(raw_ostream &OS, ArrayRef<StringRef> Names, uint32_t Value);

/// The value that \p Name names, in either case.
std::optional<uint32_t> findName(ArrayRef<StringRef> Names, StringRef Name);

/// Starts a comment that holds the exact tokens of its line, for when a
/// compiler set unused bits or left a spare word. The assembler uses those
/// tokens unless the line has been edited.
constexpr StringRef EncodingComment = "// encoded as";

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_SPELLINGS_H
