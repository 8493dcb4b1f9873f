//===- BlockLayouts.h - The layout rules of a module ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the strictest of Vulkan's layout rules that a module's blocks keep.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_BLOCKLAYOUTS_H
#define SHADEROPT_LIB_DRIVER_BLOCKLAYOUTS_H

#include "shaderopt/SPIRV/Binary.h"
#include "shaderopt/Support/Environment.h"

namespace shaderopt {

/// The feature that the blocks of a target's own \p Module need, beyond the
/// relaxed layout of Vulkan 1.1.
std::optional<Feature> findLayoutFeature(const spirv::Binary &Module);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_BLOCKLAYOUTS_H
