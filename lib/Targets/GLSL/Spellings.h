//===- Spellings.h - The IR in GLSL -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Looks names up in Spellings.def.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_SPELLINGS_H
#define SHADEROPT_LIB_TARGETS_GLSL_SPELLINGS_H

#include "shaderopt/IR/Ops.h"

namespace shaderopt::glsl {

/// Each gives an empty name if GLSL has nothing with exactly that meaning.
/// @{
StringRef getSpelling(Builtin Kind);
StringRef getSpelling(OpCode Code);
StringRef getSpelling(llvm::Intrinsic::ID ID);
/// @}

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_SPELLINGS_H
