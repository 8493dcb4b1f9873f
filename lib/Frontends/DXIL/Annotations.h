//===- Annotations.h - What DXC records about the source --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the names of resources, and the members of constant buffers, from
/// DXIL's type annotations.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXIL_ANNOTATIONS_H
#define SHADEROPT_LIB_FRONTENDS_DXIL_ANNOTATIONS_H

#include "Program.h"
#include "shaderopt/Frontends/Container/ResourceDefinitions.h"

namespace shaderopt::dxil {

/// Whether \p M describes the members of any structure.
bool hasAnnotations(const bc::Module &M);

/// Needs `bc::Detail::Types`. What is malformed, or has no equivalent in RDEF,
/// is left out. The result points into \p M.
container::ResourceDefinitions readAnnotations(const bc::Module &M,
                                               bool Has16BitTypes);

} // namespace shaderopt::dxil

#endif // SHADEROPT_LIB_FRONTENDS_DXIL_ANNOTATIONS_H
