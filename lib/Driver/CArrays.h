//===- CArrays.h - Arrays of numbers in C source ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the arrays in which compilers and engines put shaders for `#include`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_CARRAYS_H
#define SHADEROPT_LIB_DRIVER_CARRAYS_H

#include "shaderopt/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace shaderopt {

/// Calls \p Visit with the name and the bytes of each list of integers in
/// braces. The integers are bytes, unless one is too large: then all are
/// little-endian 32-bit words. Comments and `#if 0` blocks are skipped.
Error forEachCArray(
    StringRef Text,
    llvm::function_ref<Error(StringRef Name, ArrayRef<uint8_t> Bytes)> Visit);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_CARRAYS_H
