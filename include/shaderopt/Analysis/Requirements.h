//===- Requirements.h - What a shader needs ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the features that legal IR and its interface need of a device. Writers
/// declare their capabilities and extensions from the result, and the
/// reflection lists it.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_ANALYSIS_REQUIREMENTS_H
#define SHADEROPT_ANALYSIS_REQUIREMENTS_H

#include "shaderopt/IR/Interface.h"
#include "shaderopt/Support/Environment.h"

namespace llvm {
class Module;
} // namespace llvm

namespace shaderopt {

/// \p M must be legal IR whose buffers have their views.
FeatureSet findRequiredFeatures(const llvm::Module &M, const Interface &IF,
                                const Environment &Env);

/// Returns `Check(Needs)`. An error gets the source location of an instruction
/// whose own needs fail \p Check too.
Error checkNeeds(const llvm::Module &M, const Interface &IF,
                 const Environment &Env, const FeatureSet &Needs,
                 llvm::function_ref<Error(const FeatureSet &)> Check);

/// The feature that an index into an array of \p Kind needs, if it is no
/// constant.
std::optional<Feature> getIndexingFeature(Descriptor Kind, bool NonUniform);

/// The components in one output vertex, as the output declares them.
unsigned countVertexComponents(const Interface &IF);

/// How much the shader takes of what each limit counts.
LimitValues findRequiredLimits(const llvm::Module &M, const Interface &IF);

} // namespace shaderopt

#endif // SHADEROPT_ANALYSIS_REQUIREMENTS_H
