//===- GLSL.h - The GLSL target ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints legal shader IR as GLSL for OpenGL or Vulkan. docs/glsl.md describes
/// the output.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TARGETS_GLSL_H
#define SHADEROPT_TARGETS_GLSL_H

#include "shaderopt/Support/Environment.h"
#include "shaderopt/Support/LLVM.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

struct DeclaredNames;
struct Interface;

namespace glsl {

/// Writes the one entry point of \p M. The passes of Transforms/OpenGL must
/// have run. Refuses by name what \p Env lacks, and then writes nothing.
/// \p Needs is what findRequiredFeatures() gives. Fills \p Names, if that is
/// given.
Error write(const llvm::Module &M, const Interface &IF, const Environment &Env,
            const FeatureSet &Needs, raw_ostream &OS,
            DeclaredNames *Names = nullptr);

/// The extensions that the text enables for those features.
Expected<SmallVector<StringRef>> getExtensions(const FeatureSet &Needs,
                                               const Environment &Env);

} // namespace glsl
} // namespace shaderopt

#endif // SHADEROPT_TARGETS_GLSL_H
