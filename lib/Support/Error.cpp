//===- Error.cpp - Errors about the input ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Errors about the input.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Support/Error.h"

using namespace shaderopt;

Error shaderopt::atByte(uint64_t Offset, Error Cause) {
  if (!Cause)
    return Error::success();
  return makeError("byte {0:x}: {1}", Offset, toString(std::move(Cause)));
}
