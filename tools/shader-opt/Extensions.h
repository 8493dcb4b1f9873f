//===- Extensions.h - File name extensions ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the mapping between output formats and file extensions.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_EXTENSIONS_H
#define SHADEROPT_TOOLS_SHADER_OPT_EXTENSIONS_H

#include "shaderopt/Driver/Options.h"

namespace shaderopt::tool {

/// The extension of the files that \p Options make, with its dot.
StringRef getExtension(const TranslateOptions &Options);

/// Whether the output is not text.
bool isBinary(const TranslateOptions &Options);

/// Lets the extension of \p Path say what `--target` and `-S` left open.
/// Without a target, an extension that names no format is an error.
Error applyExtension(StringRef Path, bool HasTarget, TranslateOptions &Options);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_EXTENSIONS_H
