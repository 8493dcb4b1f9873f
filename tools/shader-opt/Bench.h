//===- Bench.h - Timing translations ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements --bench.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_BENCH_H
#define SHADEROPT_TOOLS_SHADER_OPT_BENCH_H

#include "CommandLine.h"

namespace shaderopt::tool {

/// Prints a line for each input: its path, `ok` or `refused`, the least CPU
/// time in microseconds, and the bytes of output.
ExitStatus benchFiles(const Invocation &Work);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_BENCH_H
