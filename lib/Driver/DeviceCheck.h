//===- DeviceCheck.h - Checks against the device ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Refuses a shader that the device cannot run.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_DEVICECHECK_H
#define SHADEROPT_LIB_DRIVER_DEVICECHECK_H

#include "Component.h"

namespace shaderopt {

/// Names the features of \p Needs that the device lacks, or else the first of
/// its limits that the shader passes.
Error checkDevice(const llvm::Module &M, const Interface &IF,
                  const FeatureSet &Needs, const Job &J);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_DEVICECHECK_H
