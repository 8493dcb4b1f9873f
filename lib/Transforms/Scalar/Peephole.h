//===- Peephole.h - Rewrites of single instructions -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Internal: the local rewrites of `shader-simplify`.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H
#define SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// Returns a simpler value that equals \p I, or null. It may insert
/// instructions before \p I, or change the operands of \p I.
llvm::Value *simplifyLocally(llvm::Instruction &I, ShaderBuilder &B);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_SCALAR_PEEPHOLE_H
