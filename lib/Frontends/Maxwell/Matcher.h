//===- Matcher.h - Reads an instruction -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the instruction word that prints as a given text.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_MAXWELL_MATCHER_H
#define SHADEROPT_LIB_FRONTENDS_MAXWELL_MATCHER_H

#include "Encoding.h"
#include "llvm/ADT/StringMap.h"

namespace shaderopt::maxwell {

struct Match {
  /// Absent if no encoding has this syntax.
  std::optional<uint64_t> Word;
  unsigned Hints = 0;
  /// The furthest position in the text that any attempt reached, for errors.
  const char *Furthest = nullptr;
};

/// The mnemonic in \p Text, which follows any predicate.
StringRef findMnemonic(StringRef Text);

/// \p Text is one instruction, without its semicolon or any comment.
Match matchInstruction(StringRef Text, uint32_t Address,
                       const llvm::StringMap<uint32_t> &Labels);

} // namespace shaderopt::maxwell

#endif // SHADEROPT_LIB_FRONTENDS_MAXWELL_MATCHER_H
