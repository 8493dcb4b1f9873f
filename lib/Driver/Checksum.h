//===- Checksum.h - A checksum for bitcode ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's bitcode reader trusts its input: damage can crash it, or go unseen.
/// So the bitcode that we write ends in a block that holds a hash of the rest.
/// LLVM's tools skip that block.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_CHECKSUM_H
#define SHADEROPT_LIB_DRIVER_CHECKSUM_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

void appendChecksum(SmallVectorImpl<char> &Bitcode);

/// Whether \p Bitcode ends in a checksum, which need not match.
bool hasChecksum(StringRef Bitcode);

/// Gives \p Bitcode without its checksum, or whole if it has none.
Expected<StringRef> verifyChecksum(StringRef Bitcode);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_CHECKSUM_H
