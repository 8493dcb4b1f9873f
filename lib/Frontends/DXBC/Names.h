//===- Names.h - Names and layouts from RDEF --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names and layouts from RDEF.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_NAMES_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_NAMES_H

#include "shaderopt/Frontends/Container/Container.h"

namespace shaderopt {
struct Interface;
} // namespace shaderopt

namespace shaderopt::dxbc {

/// Gives the resources of \p IF their names, and constant buffers their
/// members, as far as \p File has them. Direct3D does not look at that part, so
/// damage in it is no error.
void addNames(const container::Container &File, Interface &IF);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_NAMES_H
