//===- SPIRV.h - The SPIR-V front end ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads Vulkan's SPIR-V. docs/spirv-input.md says what it takes.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_FRONTENDS_SPIRV_H
#define SHADEROPT_FRONTENDS_SPIRV_H

#include "shaderopt/Support/LLVM.h"
#include <string>

namespace shaderopt {

struct Interface;
class ShaderBuilder;

namespace spirv {

struct Options {
  /// The entry point to translate. It may be empty if the module has only one,
  /// or only ray tracing ones, which then make a library.
  std::string Entry;
};

/// Whether \p Bytes start as SPIR-V of either byte order does.
bool recognize(ArrayRef<uint8_t> Bytes);

/// Fills an empty, initialised module and its interface.
Error lower(ArrayRef<uint8_t> Bytes, const Options &Opts, ShaderBuilder &B,
            Interface &IF);

} // namespace spirv
} // namespace shaderopt

#endif // SHADEROPT_FRONTENDS_SPIRV_H
