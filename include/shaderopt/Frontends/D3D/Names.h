//===- Names.h - Names and layouts of resources -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Copies the names and layouts that the compiler recorded into the interface.
/// This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_D3D_NAMES_H
#define SHADEROPT_FRONTENDS_D3D_NAMES_H

#include "shaderopt/Frontends/Container/ResourceDefinitions.h"

namespace shaderopt {
struct Interface;
} // namespace shaderopt

namespace shaderopt::d3d {

/// Gives the resources of \p IF their names, and constant buffers their
/// members, as far as \p Defs has them.
void addNames(container::ResourceDefinitions Defs, Interface &IF);

} // namespace shaderopt::d3d

#endif // SHADEROPT_FRONTENDS_D3D_NAMES_H
