//===- ConstantTable.h - The CTAB comment -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the table in which a compiler names a shader's constants and samplers.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H
#define SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H

#include "Instruction.h"

namespace shaderopt::d3dbc {

/// A variable of the source, and the registers that hold it.
struct NamedConstant {
  /// Any bytes but zero.
  StringRef Name;
  /// Bool, Int, Float or Sampler.
  RegisterFile File;
  uint16_t First;
  uint16_t Count;
};

struct ConstantTable {
  StringRef Creator;
  SmallVector<NamedConstant, 16> Constants;
};

/// Reads \p Bytes, which follow the tag of a CTAB comment. Direct3D never reads
/// a comment, so a shader whose table gives an error is still a good one.
Expected<ConstantTable> readConstantTable(ArrayRef<uint8_t> Bytes);

} // namespace shaderopt::d3dbc

#endif // SHADEROPT_LIB_FRONTENDS_D3DBC_CONSTANTTABLE_H
