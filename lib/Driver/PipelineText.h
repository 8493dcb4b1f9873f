//===- PipelineText.h - Making a pipeline safe to run -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Repairs or refuses the pipelines that LLVM's parser accepts but that would
/// crash or stop with a fatal error.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_DRIVER_PIPELINETEXT_H
#define SHADEROPT_LIB_DRIVER_PIPELINETEXT_H

#include "shaderopt/Support/LLVM.h"
#include <string>

namespace shaderopt {

/// Gives \p Pipeline with these changes:
/// - `licm` and `lnicm` run in an adaptor that provides MemorySSA.
/// - `instcombine` does not check that one iteration reaches a fixpoint, unless
///   its parameters ask for that.
///
/// Refuses the passes that cannot run on a shader, and nesting past a limit.
Expected<std::string> repairPipeline(StringRef Pipeline);

} // namespace shaderopt

#endif // SHADEROPT_LIB_DRIVER_PIPELINETEXT_H
