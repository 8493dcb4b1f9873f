//===- Pipelines.h - Which passes run when ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the functions that list the standard passes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_PIPELINES_H
#define SHADEROPT_LIB_DRIVER_PIPELINES_H

#include "Component.h"

namespace shaderopt {

class Pipeline;

/// Adds the passes that finish the work of the front end for \p Format.
void addFrontEndPasses(Pipeline &Passes, InputFormat Format, const Job &J);

/// Gives a pixel shader that is read only for its interface the inputs that
/// \p State adds or changes.
void addNeighbourPasses(Pipeline &Passes, const StateOptions &State);

/// Adds the passes that options ask for, then those of `-O` or `-passes`.
void addOptimizationPasses(Pipeline &Passes, const Job &J);
/// Its two halves: what options ask for, and the passes of the level.
/// @{
void addOptionPasses(Pipeline &Passes, const Job &J);
void addLevelPasses(Pipeline &Passes, const Job &J);
/// @}

/// Adds the passes that make any shader IR legal for the job's environment.
void addTargetPasses(Pipeline &Passes, const Job &J);
/// Its two halves. The second starts by numbering the resources that no option
/// has placed.
/// @{
void addEarlyTargetPasses(Pipeline &Passes, const Job &J);
void addLateTargetPasses(Pipeline &Passes, const Job &J);
/// @}
/// Lowers legal IR further, for a target that has no shader interface.
void addKernelPasses(Pipeline &Passes, const Job &J);

/// Adds the pass that applies the root signatures of the options.
void addRootSignaturePass(Pipeline &Passes, const Job &J);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_PIPELINES_H
