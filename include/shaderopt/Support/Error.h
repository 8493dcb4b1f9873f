//===- Error.h - Errors about the input -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes the errors that bad input gets: a place, then a cause.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_ERROR_H
#define SHADEROPT_SUPPORT_ERROR_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/Support/FormatVariadic.h"

namespace shaderopt {

/// An error whose text is `formatv(Format, Args...)`.
template <typename... Ts> Error makeError(const char *Format, Ts &&...Args) {
  return llvm::createStringError(
      llvm::formatv(Format, std::forward<Ts>(Args)...).str());
}

/// Puts the place in front of \p Cause: "byte 0x1a4: unknown opcode 250".
Error atByte(uint64_t Offset, Error Cause);

/// An error at a byte of the input.
template <typename... Ts>
Error errorAt(uint64_t Offset, const char *Format, Ts &&...Args) {
  return atByte(Offset, makeError(Format, std::forward<Ts>(Args)...));
}

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_ERROR_H
