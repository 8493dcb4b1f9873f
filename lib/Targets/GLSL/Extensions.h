//===- Extensions.h - The extensions of GLSL --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the features that a shader needs into the extensions that its text
/// enables.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_EXTENSIONS_H
#define SHADEROPT_LIB_TARGETS_GLSL_EXTENSIONS_H

#include "shaderopt/Support/Environment.h"

namespace shaderopt::glsl {

enum class Extension : uint8_t {
#define GLSL_EXTENSION(Name, ...) Name,
#include "Extensions.def"
};

/// From this version on, the draw parameters need no extension and no suffix.
inline constexpr unsigned DrawParametersVersion = 460;

using ExtensionSet = EnumSet<Extension>;

ExtensionSet findExtensions(const FeatureSet &Needs);

/// The names to enable, each once, for \p Used and the features \p Needs.
/// Refuses what \p Env cannot have, and names the version or extension that has
/// it.
Expected<SmallVector<StringRef>> getExtensionNames(const ExtensionSet &Used,
                                                   const FeatureSet &Needs,
                                                   const Environment &Env);

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_EXTENSIONS_H
