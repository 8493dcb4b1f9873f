//===- VerifyTextures.h - Checks accesses to textures -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the part of the verifier that checks operations on textures.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_IR_VERIFYTEXTURES_H
#define SHADEROPT_LIB_IR_VERIFYTEXTURES_H

#include "shaderopt/IR/Ops.h"
#include "shaderopt/Support/Error.h"

namespace shaderopt {

struct Resource;

/// Checks that \p Call, a call of \p Code, suits the texture or image \p R.
Error verifyTextureAccess(const llvm::CallInst &Call, OpCode Code,
                          const Resource &R);

} // namespace shaderopt

#endif // SHADEROPT_LIB_IR_VERIFYTEXTURES_H
