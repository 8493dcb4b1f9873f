//===- Printf.h - Formats of printf -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses the format of a `printf` operation to find which operands it prints
/// as signed.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_PRINTF_H
#define SHADEROPT_IR_PRINTF_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

/// For each conversion of \p Format, whether it prints signed integers. The
/// IR's integers have no sign, but a validation layer checks that of an
/// operand.
inline SmallVector<bool> findSignedConversions(StringRef Format) {
  SmallVector<bool> Signs;
  while (!(Format = Format.split('%').second).empty()) {
    if (Format.consume_front("%"))
      continue;
    Format = Format.ltrim("0123456789.-+ #vl");
    Signs.push_back(Format.starts_with("d") || Format.starts_with("i"));
  }
  return Signs;
}

} // namespace shaderopt

#endif // SHADEROPT_IR_PRINTF_H
