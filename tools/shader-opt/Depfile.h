//===- Depfile.h - Dependencies for build systems ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes a rule in the syntax that Make, Ninja and CMake read as a depfile.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADEROPT_DEPFILE_H
#define SHADEROPT_TOOLS_SHADEROPT_DEPFILE_H

#include "shaderopt/Support/LLVM.h"
#include <string>

namespace shaderopt::tool {

/// The rule that says that \p Targets are made from \p Sources.
Expected<std::string> makeDepfile(ArrayRef<std::string> Targets,
                                  ArrayRef<std::string> Sources);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADEROPT_DEPFILE_H
