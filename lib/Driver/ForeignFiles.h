//===- ForeignFiles.h - Inputs that are no shader ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the user what a file is, once no front end has claimed it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_FOREIGNFILES_H
#define SHADEROPT_LIB_DRIVER_FOREIGNFILES_H

#include "shaderopt/Support/LLVM.h"

namespace shaderopt {

Error explainForeignBytes(ArrayRef<uint8_t> Bytes);
Error explainForeignText(StringRef Text);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_FOREIGNFILES_H
