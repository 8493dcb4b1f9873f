//===- ForeignBitcode.h - Bitcode from other tools --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the functions with which the tool reads bitcode that lacks our
/// checksum, in a second process. LLVM's reader can crash on damaged bitcode,
/// so the library itself detects only bitcode that has the checksum. This
/// header is not part of the stable API.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_FOREIGNBITCODE_H
#define SHADEROPT_DRIVER_FOREIGNBITCODE_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

/// Whether \p Bytes look like shader IR as bitcode, and have no checksum.
bool isForeignBitcode(ArrayRef<uint8_t> Bytes);

/// Reads and verifies \p Bitcode, and writes it to \p Out with a checksum.
/// Damaged bitcode can crash the calling process.
Error rewriteWithChecksum(ArrayRef<uint8_t> Bitcode,
                          SmallVectorImpl<char> &Out);

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_FOREIGNBITCODE_H
