//===- Comments.h - The comment tokens of a listing -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes the comments that follow the version token of an assembled shader.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_COMMENTS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_COMMENTS_H

#include "Instruction.h"
#include <string>
#include <vector>

namespace shaderopt::d3dbc {

/// Appends the constant table that \p Listing describes, and the other comments
/// of the shader \p Original, which may be empty. The original's table is kept
/// if the listing has none, or describes it as it was.
Error writeComments(StringRef Listing, const Profile &Version,
                    ArrayRef<uint8_t> Original, SmallVectorImpl<uint8_t> &Out,
                    std::vector<std::string> &Warnings);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_COMMENTS_H
