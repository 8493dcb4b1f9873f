//===- RetypePhis.h - Gives phis the type of their values -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Internal: a phi for a typeless register gets the type of the first read,
/// which its other inputs and uses may all have to convert.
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
