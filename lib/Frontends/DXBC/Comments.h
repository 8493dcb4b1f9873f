//===- Comments.h - The comments of a listing -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the printing and parsing of the comments that fxc puts above the
/// code. They are all that a listing says about the other parts of the
/// container, so the assembler reads them back.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_COMMENTS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_COMMENTS_H

#include "Program.h"
#include "shaderopt/Frontends/Container/Container.h"

namespace llvm {
class StringSaver;
} // namespace llvm

namespace shaderopt {
class AsmLexer;
namespace container {
struct ResourceDefinitions;
} // namespace container
} // namespace shaderopt

namespace shaderopt::dxbc {

/// What the comments say of the container.
struct ListedParts {
  Signatures Sigs;
  /// The bits of the `SFI0` part.
  uint64_t Features = 0;
  /// Empty unless it differs from `getUsualCodePart`.
  StringRef CodePartName;
};

constexpr StringRef FeaturesPart = "SFI0";
/// The bits of that part, or 0 if it is absent.
uint64_t readFeatures(const container::Container &File);

/// The name that fxc gives the part that holds \p Code.
StringRef getUsualCodePart(const Program &Code);

void printNotes(raw_ostream &OS, const ListedParts &Parts);
void printSignatures(raw_ostream &OS, const Signatures &Sigs,
                     ProgramKind Stage);
void printDefinitions(raw_ostream &OS,
                      const container::ResourceDefinitions &Definitions,
                      Version Model);

/// Reads what `printDefinitions` wrote from the whole of \p Listing.
Expected<container::ResourceDefinitions>
parseDefinitions(StringRef Listing, llvm::StringSaver &Saver);

/// Reads what `printNotes` and `printSignatures` wrote from the whole text of
/// \p Lex, to which the names in the result refer.
ListedParts parseComments(AsmLexer &Lex, ProgramKind Stage);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_COMMENTS_H
