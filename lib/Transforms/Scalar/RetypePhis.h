//===- RetypePhis.h - Gives phis the type of their values -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Changes the type of a phi to the one that needs the fewest casts. A phi for
/// a typeless register starts with the type of its first read, which all its
/// other operands and users may have to convert.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TRANSFORMS_SCALAR_RETYPEPHIS_H
#define SHADEROPT_LIB_TRANSFORMS_SCALAR_RETYPEPHIS_H

#include "shaderopt/IR/ShaderBuilder.h"

namespace shaderopt {

/// Changes each web of phis to another type of the same size, or from masks to
/// `i1`, where that saves casts. The casts that it adds cancel those.
void retypePhis(llvm::Function &F, ShaderBuilder &B);

} // namespace shaderopt

#endif // SHADEROPT_LIB_TRANSFORMS_SCALAR_RETYPEPHIS_H
