//===- Reflection.h - The reflection ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Describes a shader to the program that runs it, as docs/reflection.md says.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_REFLECTION_H
#define SHADEROPT_ANALYSIS_REFLECTION_H

#include "shaderopt/Analysis/ResourceUsage.h"
#include "shaderopt/Support/Features.h"

namespace shaderopt {

/// The JSON text. \p Usage has an entry for each resource.
std::string reflect(const llvm::Module &M, const Interface &IF,
                    ArrayRef<ResourceUsage> Usage, const Environment &Env,
                    const Requirements &Needs);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_REFLECTION_H
