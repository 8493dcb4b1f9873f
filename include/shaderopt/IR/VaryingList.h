//===- VaryingList.h - Varyings as text -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses and prints the varyings of a neighbouring stage as the parameters of
/// a pass.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_VARYINGLIST_H
#define SHADEROPT_IR_VARYINGLIST_H

#include "shaderopt/IR/Interface.h"

namespace shaderopt {

/// Reads `SEMANTIC:INDEX:LOCATION;...`. Each is four floats, unless it goes on
/// with `:builtin=`, `:type=`, `:component=`, `:components=`, `:rows=`,
/// `:matrix`, `:patch` or `:primitive`.
Expected<std::vector<Varying>> parseVaryingList(StringRef Parameters);
void printVaryingList(raw_ostream &OS, ArrayRef<Varying> Varyings);

} // namespace shaderopt

#endif // SHADEROPT_IR_VARYINGLIST_H
