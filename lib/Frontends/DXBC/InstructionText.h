//===- InstructionText.h - One instruction as text --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints and parses a single instruction in fxc's syntax.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONTEXT_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONTEXT_H

#include "Program.h"

namespace shaderopt {
class AsmLexer;
} // namespace shaderopt

namespace shaderopt::dxbc {

using TokenBuffer = SmallVector<uint32_t, 16>;

/// Prints \p I without indentation or a line end.
void printInstruction(raw_ostream &OS, const Statement &I, Version Model);

/// Prints the words of \p I as a list of numbers.
void printTokenList(raw_ostream &OS, const Statement &I);

/// Appends the tokens of the statement at \p Lex, which keeps any failure.
void parseInstruction(AsmLexer &Lex, Version Model, TokenBuffer &Out);

/// Appends the code part whose instructions are \p Tokens.
void encodeProgram(Version Model, ArrayRef<uint32_t> Tokens,
                   SmallVectorImpl<uint8_t> &Out);

/// Appends the tokens of the operand at \p Lex.
void parseOperand(AsmLexer &Lex, Version Model, OperandRole Role,
                  TokenBuffer &Out);

/// Likewise for a model 5.1 range, such as `T0[2:5]`.
void parseRange(AsmLexer &Lex, TokenBuffer &Out);

/// Parses one number of an immediate: with a point or an exponent it is a
/// float, and otherwise an integer, unless \p Kind calls for a float.
uint32_t parseImmediateWord(AsmLexer &Lex, OperandKind Kind);

/// Parses one of \p Names, of one word or several, or a number up to \p Max.
uint32_t parseName(AsmLexer &Lex, ArrayRef<StringRef> Names, uint32_t Max,
                   const char *What);

/// The mask that \p Letters name, such as 5 for `xz`.
std::optional<uint8_t> parseMask(StringRef Letters);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_INSTRUCTIONTEXT_H
