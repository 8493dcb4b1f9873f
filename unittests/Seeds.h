//===- Seeds.h - How long property tests run --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A seeded test tries few seeds, unless the environment asks for more.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_UNITTESTS_SEEDS_H
#define SHADEROPT_UNITTESTS_SEEDS_H

#include "llvm/ADT/StringRef.h"
#include <cstdlib>

namespace shaderopt::test {

/// `SHADEROPT_SEEDS`, or else \p Default.
inline unsigned getSeedCount(unsigned Default) {
  if (const char *Text = std::getenv("SHADEROPT_SEEDS"))
    llvm::StringRef(Text).getAsInteger(10, Default);
  return Default;
}

} // namespace shaderopt::test

#endif // SHADEROPT_UNITTESTS_SEEDS_H
