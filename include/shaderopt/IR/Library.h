//===- Library.h - A library with one shader --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A library's ray tracing shaders have the stage `library`. Any other shader
/// keeps its own stage, since passes and targets go by that.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_LIBRARY_H
#define SHADEROPT_IR_LIBRARY_H

#include "llvm/ADT/StringRef.h"

namespace shaderopt {

/// Marks such an entry point where it is the whole of a library, which the
/// reflection then says.
inline constexpr llvm::StringLiteral LibraryAttribute = "shader-library";

} // namespace shaderopt

#endif // SHADEROPT_IR_LIBRARY_H
