//===- VerifyInterface.h - Checks an interface ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the check that the verifier of the interface shares with that of
/// operations. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_IR_VERIFYINTERFACE_H
#define SHADEROPT_LIB_IR_VERIFYINTERFACE_H

#include "shaderopt/IR/Enums.h"

namespace shaderopt {} // namespace shaderopt

#endif // SHADEROPT_LIB_IR_VERIFYINTERFACE_H
