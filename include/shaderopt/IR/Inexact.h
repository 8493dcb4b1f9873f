//===- Inexact.h - Shaders that are only for reading ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names the attribute of a function that has given up exact results so as to
/// be easier to read. Source text says so in a comment.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_INEXACT_H
#define SHADEROPT_IR_INEXACT_H

#include "llvm/ADT/StringRef.h"

namespace shaderopt {

inline constexpr llvm::StringLiteral InexactAttribute = "shader-inexact";

} // namespace shaderopt

#endif // SHADEROPT_IR_INEXACT_H
