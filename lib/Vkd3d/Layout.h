//===- Layout.h - A client's layout -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the bindings and the varying map of a request into options.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_VKD3D_LAYOUT_H
#define SHADEROPT_LIB_VKD3D_LAYOUT_H

#include "Scan.h"

namespace shaderopt::vkd3d {

/// Whether the client leaves the bindings to the library.
bool bindsAutomatically(const Request &R);

Error setBindings(const Request &R, const Options &To);
/// Numbers the bindings of set 0 in the order of the declarations.
Error setAutomaticBindings(const ScannedShader &S, const Options &To);

/// Puts each varying at the location that is its register, or the register that
/// the varying map gives it.
Error setVaryings(const Request &R, const ScannedShader &S, const Options &To);

/// Sets stream output and a domain shader's modes.
Error setNeighbours(const Request &R, const Options &To);

} // namespace shaderopt::vkd3d

#endif // SHADEROPT_LIB_VKD3D_LAYOUT_H
