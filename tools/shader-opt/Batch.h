//===- Batch.h - Translating files ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates each input file to its output files, on any number of threads.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_BATCH_H
#define SHADEROPT_TOOLS_SHADER_OPT_BATCH_H

#include "CommandLine.h"

namespace shaderopt::tool {

ExitStatus translateFiles(const Invocation &Work);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_BATCH_H
