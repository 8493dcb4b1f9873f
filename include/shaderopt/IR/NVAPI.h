//===- NVAPI.h - NVAPI's buffer ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Identifies the structured UAV through which a shader calls NVIDIA's NVAPI.
/// `shader-decode-nvapi` replaces the accesses to it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_NVAPI_H
#define SHADEROPT_IR_NVAPI_H

#include "llvm/ADT/StringRef.h"

namespace shaderopt {

/// The name and the stride that NVAPI's header gives the buffer.
/// @{
inline constexpr llvm::StringLiteral NVAPIName = "g_NvidiaExt";
inline constexpr unsigned NVAPIStride = 256;
/// @}

} // namespace shaderopt

#endif // SHADEROPT_IR_NVAPI_H
