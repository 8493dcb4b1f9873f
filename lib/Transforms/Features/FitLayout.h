//===- FitLayout.h - Fits a layout to std140 --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Converts a constant buffer's layout from Direct3D's packing rules to one
/// that GLSL can declare.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_FEATURES_FITLAYOUT_H
#define SHADEROPT_LIB_TRANSFORMS_FEATURES_FITLAYOUT_H

#include "shaderopt/IR/Interface.h"

namespace shaderopt {

/// Adds a type with the members of \p Struct that follow std140, and returns
/// its index. A vector or a struct that does not fit becomes its parts, and any
/// other member that does not fit is left out.
unsigned fitToStd140(Interface &IF, unsigned Struct);

/// If \p Layout holds nothing but one array, adds a type in which that array
/// fills \p Size bytes, and returns its index. Otherwise returns \p Layout.
unsigned stretchOnlyArray(Interface &IF, unsigned Layout, unsigned Size);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_FEATURES_FITLAYOUT_H
