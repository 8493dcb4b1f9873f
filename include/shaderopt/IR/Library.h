//===- Library.h - A library with one shader --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks the entry point of a library that holds a single shader. Ray tracing
/// shaders in a library have the stage `library`. Any other shader keeps its
/// own stage, since passes and targets depend on it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_IR_LIBRARY_H
#define SHADEROPT_IR_LIBRARY_H

#include "llvm/ADT/StringRef.h"

namespace shaderopt {

/// Marks an entry point that is the only shader of a library, so that the
/// reflection can report the library.
inline constexpr llvm::StringLiteral LibraryAttribute = "shader-library";

} // namespace shaderopt

#endif // SHADEROPT_IR_LIBRARY_H
