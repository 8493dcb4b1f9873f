//===- Companions.h - Geometry shaders for hosts ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the geometry shaders that set the layer or the viewport, on a device
/// where no earlier stage may.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_COMPANIONS_H
#define SHADEROPT_LIB_DRIVER_COMPANIONS_H

#include "Component.h"
#include "shaderopt/Driver/Translate.h"

namespace shaderopt {

/// Gives \p Result its companions, if an output of \p IF is forwarded, and adds
/// their features to \p Needs.
Error writeCompanions(const Interface &IF, const Job &J, FeatureSet &Needs,
                      Translation &Result);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_COMPANIONS_H
