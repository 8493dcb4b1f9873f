//===- Directives.h - The directives of a listing ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the printing and parsing of directives: the lines of a listing that
/// describe a program's header and its DKSH record.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_DIRECTIVES_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_DIRECTIVES_H

#include "Program.h"
#include "shaderopt/Support/AsmLexer.h"

namespace shaderopt::maxwell {

void printDirectives(const Program &P, raw_ostream &OS);

/// Reads the arguments of the directive \p Name, which has no dot, into \p P.
/// The words of bank 1 go to \p Literals.
void parseDirective(StringRef Name, AsmLexer &Lex, Program &P,
                    SmallVectorImpl<uint8_t> &Literals);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_DIRECTIVES_H
