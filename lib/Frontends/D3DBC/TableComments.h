//===- TableComments.h - The constant table in a listing --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the constant table as the comments that fxc puts above the code, and
/// reads those back.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_TABLECOMMENTS_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_TABLECOMMENTS_H

#include "ConstantTable.h"
#include "llvm/Support/StringSaver.h"

namespace shaderopt::d3dbc {

/// Prints the parameters, their registers and their default values.
void printConstantTable(raw_ostream &OS, const ConstantTable &Table);

/// Reads them from the whole of \p Listing. Each constant gets a type.
Expected<ConstantTable> parseConstantTable(StringRef Listing,
                                           llvm::StringSaver &Saver);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_TABLECOMMENTS_H
