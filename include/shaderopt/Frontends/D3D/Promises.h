//===- Promises.h - What Direct3D promises ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// States the guarantees that Direct3D 10 and later give every shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_PROMISES_H
#define SHADEROPT_FRONTENDS_D3D_PROMISES_H

#include "shaderopt/IR/Interface.h"

namespace shaderopt::d3d {

/// \p LoadsAnyFormat is the shader's flag for typed loads from unordered access
/// views of further formats.
inline Promises getPromises(bool LoadsAnyFormat) {
  Promises Given;
  Given.RobustAccess = Given.DefaultPointSize = Given.WideDenormals = true;
  Given.LoadsOnlyR32 = !LoadsAnyFormat;
  return Given;
}

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_PROMISES_H
