//===- AsmLexer.h - Scanning of assembly text -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the lexer that all assemblers share. The parser asks for the kind
/// of token that it expects next, since one spelling means different things in
/// different contexts (`2d`, `r0.x`, `1e3`).
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ASMLEXER_H
#define SHADEROPT_SUPPORT_ASMLEXER_H

#include "shaderopt/Support/Error.h"
#include <string>

namespace shaderopt {

/// Returns \p Text as UTF-8 without a byte-order mark or trailing zero bytes.
/// UTF-16 is converted into \p Storage. Idempotent.
StringRef decodeText(StringRef Text, std::string &Storage);

/// Scans line-oriented text. Every method first skips spaces and comments
/// (`//`, `/* */`), but only `nextStatement` moves to another line.
///
/// The first failure is kept and moves the scanner to the end of the text,
/// where everything returns zero or empty. So a parser needs no checks between
/// its steps: it stops at `atEndOfLine`, and calls `takeError` once.
class AsmLexer {
public:
  /// A position in the text.
  using Location = const char *;

  /// Each of \p CommentStarts also begins a comment that runs to the end of the
  /// line. \p Text is in any encoding that `decodeText` knows.
  explicit AsmLexer(StringRef Text, StringRef CommentStarts = "");
  AsmLexer(const AsmLexer &) = delete;
  AsmLexer &operator=(const AsmLexer &) = delete;

  /// The whole decoded text.
  StringRef text() const { return Text; }
  /// Where the next token starts.
  Location location();
  /// Moves to \p Where, which may be anywhere in `text()`. Does nothing after a
  /// failure.
  void seek(Location Where);

  /// Skips line ends too. Returns false at the end of the text.
  bool nextStatement();
  bool atEndOfLine();
  void expectEndOfLine();
  /// Takes the rest of the line as it stands, without the spaces around it.
  StringRef restOfLine();

  /// The next character; '\n' at the end of a line or of the text.
  char peek();
  bool consume(char C);
  /// Takes \p Spelling, in either case, whatever follows it.
  bool consumePrefix(StringRef Spelling);
  void expect(char C);

  /// Takes a run of letters, digits and `_`, which may be empty.
  StringRef word();
  StringRef peekWord();
  /// Takes \p Word, in either case, if it is the whole of the next word.
  bool consumeWord(StringRef Word);
  void expectWord(StringRef Word);

  /// Takes what could be a number: a sign, then letters, digits, `.`, `#` and
  /// an exponent's sign. May be empty.
  StringRef numberText();
  /// Takes a decimal or `0x` integer, with an optional sign, in the range.
  int64_t integer(int64_t Min, int64_t Max);
  uint32_t unsignedInteger(uint32_t Max = UINT32_MAX) {
    return integer(0, Max);
  }
  /// Takes what `parseFloat` accepts, and returns its bits.
  uint32_t floatBits();

  /// Fails at \p Where: "line 3, column 7: unknown instruction 'mvo'".
  template <typename... Ts>
  void failAt(Location Where, ErrorFormat Format, Ts &&...Args) {
    if (!failed())
      setFailure(Where, makeError(Format, std::forward<Ts>(Args)...));
  }
  /// Fails at the next token: "expected <What>, found 'x'".
  void failExpecting(const Twine &What);
  bool failed() const { return bool(Failure); }
  /// The first failure, or success.
  Error takeError() const { return Failure.get(); }

private:
  void skipSpace();
  void setFailure(Location Where, Error Cause);
  StringRef rest() const { return StringRef(Next, Text.end() - Next); }
  StringRef take(size_t Length);

  std::string Storage;
  StringRef Text;
  StringRef CommentStarts;
  Location Next;
  FirstError Failure;
};

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ASMLEXER_H
