//===- Capabilities.h - Features of capabilities ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells which device features a SPIR-V module needs for the capabilities that
/// it declares. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SPIRV_CAPABILITIES_H
#define SHADEROPT_SPIRV_CAPABILITIES_H

#include "shaderopt/Support/Environment.h"

namespace shaderopt::spirv {

/// Adds to \p Needs the features of the capabilities that the checked module
/// \p Words starts with. If several features each give a capability and \p
/// Needs has none of them, the first is added.
void addDeclaredFeatures(ArrayRef<uint32_t> Words, FeatureSet &Needs);

} // namespace shaderopt::spirv

#endif // SHADEROPT_SPIRV_CAPABILITIES_H
