//===- Parts.h - The container of an assembled listing ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Surrounds assembled code with the other parts of its container.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_DXBC_PARTS_H
#define SHADEROPT_LIB_FRONTENDS_DXBC_PARTS_H

#include "Comments.h"
#include <string>
#include <vector>

namespace shaderopt::dxbc {

/// Replaces \p Out with a container for the code part \p CodeBytes. A part that
/// \p Listing describes is built from that. The other parts, and those that the
/// listing describes as they were, are copied from \p Original if there is one.
Error writeParts(ArrayRef<uint8_t> CodeBytes, ListedParts &Listed,
                 StringRef Listing, const ShaderFile *Original,
                 SmallVectorImpl<uint8_t> &Out,
                 std::vector<std::string> &Warnings);

} // namespace shaderopt::dxbc

#endif // SHADEROPT_LIB_FRONTENDS_DXBC_PARTS_H
