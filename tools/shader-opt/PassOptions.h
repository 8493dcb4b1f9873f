//===- PassOptions.h - Watching and adding passes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the options that an `opt` user knows: printing, timing and plugins.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_TOOLS_SHADER_OPT_PASSOPTIONS_H
#define SHADEROPT_TOOLS_SHADER_OPT_PASSOPTIONS_H

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"

namespace shaderopt::tool {

/// Moves the useful ones of LLVM's own options into a category, for the help.
llvm::cl::OptionCategory &showPassOptions();

Error applyPassOptions(Invocation &Work);

} // namespace shaderopt::tool

#endif // SHADEROPT_TOOLS_SHADER_OPT_PASSOPTIONS_H
