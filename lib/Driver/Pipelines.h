//===- Pipelines.h - Which passes run when ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The standard lists of passes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_PIPELINES_H
#define SHADEROPT_LIB_DRIVER_PIPELINES_H

#include "Component.h"

namespace shaderopt {

/// Adds the passes that options ask for, then those of `-O` or `-passes`.
void addOptimizationPasses(Pipeline &Passes, const Job &J);

/// Adds all that the target needs.
Error addTargetPasses(Pipeline &Passes, const Job &J);

// A target's addPasses calls the following in this order, with its own passes
// between them.

/// Makes any shader IR legal but for its control flow and interface.
void addLegalizationPasses(Pipeline &Passes, const Job &J);

/// Emulates what the device lacks, and places resources and varyings. Resources
/// that the user did not place get a binding only for Vulkan.
void addInterfacePasses(Pipeline &Passes, const Job &J);

/// Structures the control flow. No pass may change that afterwards.
void addStructurizerPasses(Pipeline &Passes, const Job &J);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_PIPELINES_H
