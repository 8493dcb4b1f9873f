//===- Extent.h - Where a SPIR-V module ends --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the end of a SPIR-V module, whose header does not give its length.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_EXTENT_H
#define SHADEROPT_SPIRV_EXTENT_H

#include "shaderopt/Frontends/Extent.h"
#include "shaderopt/Support/LLVM.h"

namespace shaderopt::spirv {

/// The module that starts \p Bytes ends with the last of its functions.
Extent measure(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_EXTENT_H
