//===- Checksum.h - A checksum for bitcode ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Protects the bitcode that we write with a checksum. LLVM's reader trusts its
/// input, so damage can crash it or go unnoticed. The checksum is a final block
/// that holds a hash of the rest, which LLVM's tools skip.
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
