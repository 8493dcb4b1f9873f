//===- Plugin.cpp - The plugin for opt ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the project's passes to any tool that loads LLVM pass plugins.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Driver/PassRegistry.h"
#include "llvm/Plugins/PassPlugin.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ShaderOpt", SHADEROPT_VERSION,
          shaderopt::registerShaderPasses};
}
