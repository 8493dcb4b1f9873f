//===- VersionExtensions.h - Extensions by version --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells which extensions give OpenGL ES, and OpenGL before 4.5, the features
/// that their versions lack. This header is internal.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_SUPPORT_VERSIONEXTENSIONS_H
#define SHADEROPT_SUPPORT_VERSIONEXTENSIONS_H

#include "shaderopt/Support/Environment.h"

namespace shaderopt {

/// Lets the rows of a table name features without their enumeration.
namespace features {
#define SHADER_FEATURE(Name, ...) inline constexpr Feature Name = Feature::Name;
#include "shaderopt/Support/Features.def"
} // namespace features

/// Adds to \p Names, each once, the extensions that give \p F to the version
/// \p A. Returns false if the version cannot get it.
bool addVersionExtensions(Feature F, API A, SmallVectorImpl<StringRef> &Names);

/// Marks as missing in \p Env the features that its version of GLSL cannot use,
/// even on a device that has them.
void limitToVersion(Environment &Env);

} // namespace shaderopt

#endif // SHADEROPT_SUPPORT_VERSIONEXTENSIONS_H
